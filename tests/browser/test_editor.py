"""Typing rules."""

from acting import THIRDS, open_example, open_with, type_rules, wait_for_table
from playwright.sync_api import expect


def test_an_error_is_marked_in_place_until_it_is_mended(page, url):
    page.goto(url)
    type_rules(page, "game 堆(n):\n堆(m - 1)")
    expect(page.locator("#rule-notes")).to_contain_text("Line 2: unknown name m")
    expect(page.locator("#coloured .line").nth(1).locator(".error")).to_have_text("m")
    expect(page.locator("#law .law")).to_have_count(0)
    page.click("#rule-notes button")
    page.keyboard.press("Delete")
    page.keyboard.type("n")
    expect(page.locator("#rule-notes")).to_be_empty()
    expect(page.locator("#law")).to_contain_text("n % 2")


def test_an_endless_rule_is_left_behind(page, url):
    open_with(page, url, rules="game up(n):\n    up(n + 1)", position="up(0)")
    expect(page.locator("#answer")).to_have_text("Solving…")
    open_example(page, "Nim")
    expect(page.locator("#law")).to_contain_text("a ^ b")


def test_a_missing_colon_is_marked_on_its_own_line(page, url):
    open_with(page, url, rules="game g(n)\n    g(n - 1)")
    expect(page.locator("#rule-notes")).to_contain_text("Line 1: expected :")
    expect(page.locator("#coloured .line").first.locator(".error")).to_have_text(")")


def test_undo_stays_within_one_game(page, url):
    open_with(page, url, rules=THIRDS)
    page.click("#rules")
    page.keyboard.press("Control+End")
    page.keyboard.type("5")
    page.keyboard.press("Control+z")
    expect(page.locator("#rules")).to_have_value(THIRDS)
    type_rules(page, "game mine(n): mine(n - 1)")
    open_example(page, "Nim")
    example = page.input_value("#rules")
    page.click("#rules")
    for _ in range(3):
        page.keyboard.press("Control+z")
    expect(page.locator("#rules")).to_have_value(example)
    page.go_back()
    expect(page.locator("#rules")).to_have_value("game mine(n): mine(n - 1)")


def test_typed_indentation_takes_the_place_of_the_automatic_one(page, url):
    indented = "game g(n):\n    g(n - k)\n        for k in [1, 2]\n    h(n)\nlet c = 3\ngame h(n):\n    h(n - c)"
    open_with(page, url, tab="check")
    for typed in [indented, "\n".join(line.strip() for line in indented.split("\n"))]:
        type_rules(page, typed)
        expect(page.locator("#rules")).to_have_value(indented)
        wait_for_table(page)
    type_rules(page, indented.replace("    ", "  "))
    expect(page.locator("#rules")).to_have_value(indented.replace("    ", "  "))


def test_text_typed_without_a_pause_outlasts_a_reload(page, url):
    open_with(page, url, tab="check")
    # The address then never catches up.
    page.evaluate("history.replaceState = () => {}")
    type_rules(page, THIRDS)
    page.reload()
    expect(page.locator("#rules")).to_have_value(THIRDS)
