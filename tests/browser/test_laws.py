"""The questions about every position: laws, formulas, programs and quotients."""

import re
import subprocess
import sys

from acting import ORANGE, THIRDS, cell_at, open_example, open_with, pasted, saved_by, type_rules
from playwright.sync_api import expect


def test_a_typed_rule_gives_its_table_its_law_and_its_code(page, url):
    open_with(page, url, upto=29, wrap=6)
    type_rules(page, THIRDS)
    expect(page.locator("#coloured .keyword").first).to_have_text("game")
    expect(page.locator("#law .law").first).to_contain_text("n % 3")
    expect(page.locator("#law .badge").first).to_have_text("proved")
    assert [cell_at(page, n // 6, n % 6, 5, 6)[1] == ORANGE for n in range(30)] == [n % 3 == 0 for n in range(30)]
    page.locator("#law button", has_text="Python").first.click()
    expect(page.locator("#law .listing")).to_contain_text("def grundy(n):")


def test_a_conjecture_is_not_shown_as_a_proof(page, url):
    open_with(page, url, rules="game g(n) where n >= 1:\n  g(n / d) for d in divisors(n) if d > 1", view="g(n)")
    values = page.locator("#law .law", has_text="Values")
    expect(values.locator(".badge")).to_have_text("conjectured")
    expect(values).to_contain_text("This is not proved")


def test_a_law_has_words_and_follows_its_range_and_its_condition(page, url):
    open_with(page, url, view="nim(a, b)")
    expect(page.locator("#law .words").first).to_have_text("The value is the xor of a and b.")
    page.fill("#range", "a=1..min(8, 9), b=2..")
    page.fill("#where", "a < b")
    expect(page.locator("#law .law").first).to_contain_text("where 1 <= a <= 8 and b >= 2 and a < b")
    page.fill("#range", "a, b=3..")
    expect(page.locator("#law .law").first).to_contain_text("where a >= 3 and b >= 3")
    page.fill("#range", "c=1..")
    expect(page.locator("#law .warning")).to_contain_text("c")


def test_a_missing_law_shows_the_first_values_and_what_was_tried(page, url):
    open_with(page, url, view="wythoff(a, b)")
    expect(page.locator("#law .glimpse")).to_contain_text(re.compile(r"b = 1: +1 +2 +0 +4 +5 +3"))
    page.click("#law >> text=What was tried")
    expect(page.locator("#law details[open]")).to_contain_text("Automata")


def test_a_game_on_lists_shows_its_first_lists_and_its_law(page, url):
    page.goto(url)
    open_example(page, "Staircase")
    expect(page.locator("#law .statement").first).to_contain_text("xor(")
    expect(page.locator("#map")).to_be_hidden()
    page.locator("#lists .winning", has_text="[2, 1, 2]").click()
    expect(page.locator("#position")).to_have_value("stairs([2, 1, 2])")
    expect(page.locator("#answer")).to_contain_text("The second player wins")
    open_example(page, "Half")
    expect(page.locator("#map")).to_be_visible()
    expect(page.locator("#lists")).to_be_hidden()


def test_a_law_of_lists_begins_with_its_formula_and_has_a_proof(page, url):
    page.goto(url)
    open_example(page, "Piles")
    expect(page.locator("#law .law pre").first).to_have_text("g(h) = xor([0, 1, 0, 1, 2, 3, 2][x % 7] for x in h)")
    page.click("#law summary")
    expect(page.locator("#law .proof")).to_contain_text("Sprague-Grundy")
    page.locator("#law button", has_text="Copy the formula").first.click()
    expect(page.locator("#law")).to_contain_text("Copied")
    assert pasted(page) == "xor([0, 1, 0, 1, 2, 3, 2][x % 7] for x in h)"


def test_the_users_formula_is_proved_or_refuted(page, url):
    open_with(page, url, rules=THIRDS)
    page.click("#tab-check")
    page.fill("#claim", "n % 3")
    expect(page.locator("#check .head")).to_have_text("The formula holdsproved")
    page.select_option("#claims", "loses")
    page.fill("#claim", "n % 3 == 0 and n < 20")
    expect(page.locator("#check")).to_contain_text("thirds(21): it says won, but the position is lost")
    expect(page.locator("#check .badge")).to_have_count(0)
    page.fill("#range", "n=0..19")
    page.fill("#rules", THIRDS.replace("thirds", "renamed"))
    expect(page.locator("#check")).to_contain_text("only of the positions with n=0..19")
    page.fill("#claim", "m == 0")
    expect(page.locator("#check .note")).to_contain_text("unknown name m")


def test_a_formula_that_is_only_tested_is_not_said_to_hold(page, url):
    rules = "game g(n) where n >= 1:\n  g(n / d) for d in divisors(n) if d > 1"
    open_with(page, url, rules=rules, tab="check", claim="len(prime_factors(n))", range="n=1..")
    expect(page.locator("#check .head")).to_have_text("Not refuted, and not provedconjectured")


def test_a_layout_gives_a_program_to_copy_and_to_save(page, url, downloads):
    open_with(page, url, rules=THIRDS)
    page.click("#tab-program")
    page.select_option("#target", "Python")
    fields = {"asked": "sum(thirds(x) for x in h)", "first": "Alice", "second": "Bob", "layout": "T { n h[n] }"}
    for name, text in fields.items():
        page.fill(f"#{name}", text)
    expect(page.locator("#program .listing")).to_contain_text("Alice")
    sample = "2\n2\n1 4\n1\n1000000000000\n"
    page.click("text=Answer a sample input")
    page.fill("#sample-input", sample)
    expect(page.locator("#sample-output .listing")).to_have_text("Bob\nAlice")
    saved = saved_by(page, "#program >> text=Download", downloads)
    assert (
        subprocess.run([sys.executable, saved], input=sample, capture_output=True, text=True).stdout == "Bob\nAlice\n"
    )
    page.click("#program >> text=Copy")
    expect(page.locator("#program")).to_contain_text("Copied")
    assert pasted(page) == saved.read_text()


def test_a_quotient_is_whole_or_partial(page, url):
    open_with(page, url, view="kayles(n)", tab="quotient")
    expect(page.locator("#quotient .verdict")).to_have_text("Order 40, with 9 lost")
    expect(page.locator("#quotient")).to_contain_text("period 12 from heap 71 on")
    page.fill("#last", "2")
    expect(page.locator("#quotient .verdict")).to_have_text("Order 6, with 2 lost")
    expect(page.locator("#quotient td.winning")).to_have_text(["a"])
    expect(page.locator("#quotient")).to_contain_text("for n up to 2")
