"""The table, its cells, and the boxes that follow the rules."""

import re

import pytest
from acting import THIRDS, cell_at, open_example, open_with, saved_by, wait_for_table
from playwright.sync_api import expect


def test_a_click_on_a_cell_shows_its_options_and_winning_moves(page, url):
    page.goto(url)
    expect(page.locator("#legend")).to_contain_text("lost")
    page.click("#map", position=cell_at(page, 7, 9, 41, 41)[0])
    expect(page.locator("#cell h3")).to_have_text("queen(7, 9)")
    expect(page.locator("#cell .chip")).to_have_count(7 + 9 + 7)
    expect(page.locator("#cell .winning")).to_have_text(["queen(7, 4)0", "queen(3, 5)0"])
    page.locator("#cell .winning").last.click()
    expect(page.locator("#cell .head")).to_contain_text("queen(3, 5)lost, value 0")
    page.click("text=Play from here")
    expect(page.locator("#answer .verdict")).to_have_text("The second player wins")


def test_the_table_is_saved_as_a_picture(page, url, downloads):
    page.goto(url)
    expect(page.locator("#legend")).to_contain_text("lost")
    assert "<title>queen(a, b)</title>" in saved_by(page, "#save-svg", downloads).read_text()
    assert saved_by(page, "#save-png", downloads).read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("example", ["Nim", "Bash"])
def test_the_boxes_follow_a_game_of_another_name_and_come_back(page, url, example):
    page.goto(url)
    open_example(page, example)
    before = {name: page.input_value(f"#{name}") for name in ["rules", "view", "position"]}
    page.fill("#rules", THIRDS)
    expect(page.locator("#view")).to_have_attribute("placeholder", "thirds(n)")
    expect(page.locator("#position")).to_have_value("thirds(11)")
    expect(page.locator("#answer .verdict")).to_have_text("The first player wins")
    expect(page.locator(".note")).to_have_count(0)
    page.fill("#rules", before["rules"])
    expect(page.locator("#view")).to_have_value(before["view"])
    expect(page.locator("#position")).to_have_value(before["position"])


def test_a_typed_position_of_built_in_games_outlasts_the_rules(page, url):
    open_with(page, url, rules="game take(n, m):\n  take(n - 1, m)", view="take(n, 4)")
    page.fill("#position", "kayles(7)")
    page.fill("#rules", "game take(n):\n  take(n - 1)")
    expect(page.locator("#view")).to_have_attribute("placeholder", "take(n)")
    expect(page.locator("#position")).to_have_value("kayles(7)")


@pytest.mark.parametrize(("row", "column"), [(0, 7), (3, 3)])
def test_every_option_in_a_sum_is_marked(page, url, row, column):
    open_with(page, url, rules="game heap(n):\n  heap(n - k) for 1 <= k <= n", view="heap(a) + heap(b)", upto=7)
    wait_for_table(page)
    cells = [(a, b) for a in range(8) for b in range(8) if (a, b) != (row, column) and a != b]
    before = {cell: cell_at(page, *cell, 8, 8)[1] for cell in cells if cell[0] == row or cell[1] == column}
    page.click("#map", position=cell_at(page, row, column, 8, 8)[0])
    expect(page.locator("#legend")).to_contain_text("option")
    marked = {cell for cell, colour in before.items() if cell_at(page, *cell, 8, 8)[1] != colour}
    assert marked == {(a, b) for a, b in before if a <= row and b <= column}


def test_a_winning_move_is_listed_however_late_it_comes(page, url):
    open_with(page, url, rules="game heap(n):\n  heap(n - k) for 1 <= k <= n", upto=2900, wrap=290)
    wait_for_table(page)
    page.focus("#map")
    for key in ["ArrowDown", "Shift+ArrowDown"]:
        page.keyboard.press(key)
    expect(page.locator("#cell h3")).to_have_text("heap(2900)")
    expect(page.locator("#cell .winning")).to_have_text(["heap(0)0"])
    expect(page.locator("#cell .head")).to_contain_text("options: 2900, winning: 1")


@pytest.mark.parametrize("example", ["Kayles", "Grundy"])
def test_misere_play_gives_as_much_of_the_table_as_can_be_had(page, url, example):
    page.goto(url)
    open_example(page, example)
    page.click("#tab-check")
    page.check("#misere")
    expect(page.locator("#table-notes")).to_contain_text(re.compile(r"(Up to|stops at) \d\d"))
    wait_for_table(page)
    page.focus("#map")
    page.keyboard.press("ArrowRight")
    # With no move at all, the player to move has won.
    expect(page.locator("#cell .head")).to_contain_text("(0)won")


def test_a_dimmed_table_takes_nothing(page, url):
    open_with(page, url, rules=THIRDS)
    wait_for_table(page)
    page.fill("#rules", THIRDS + " +")
    expect(page.locator("#stage")).to_have_class("stale")
    for button in ["#save-png", "#save-svg"]:
        expect(page.locator(button)).to_be_disabled()
    page.evaluate("document.getElementById('map').dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowRight' }))")
    page.focus("#map")
    expect(page.locator("#map")).not_to_be_focused()
    expect(page.locator("#cell")).to_contain_text("Click a cell")
    expect(page.locator("#cell")).not_to_have_attribute("aria-busy", "true")


def test_lists_of_former_rules_are_dimmed(page, url):
    rules = "game p(h: list):\n  p(h[1:]) if len(h) > 0"
    open_with(page, url, rules=rules, tab="check")
    expect(page.locator("#lists .chip").first).to_be_visible()
    page.fill("#rules", rules + " and sum(j * j % 7 for 0 <= j < 1e7 + sum(h)) > 0")
    expect(page.locator("#lists")).to_have_css("opacity", "0.45")


def test_the_label_at_the_pointer_follows_the_table(page, url):
    open_with(page, url, rules=THIRDS, upto=29, wrap=6)
    wait_for_table(page)
    page.hover("#map", position=cell_at(page, 0, 3, 5, 6)[0])
    expect(page.locator("#pointed")).to_have_text("n = 3: 0")
    page.fill("#rules", THIRDS.replace("2", "3"))
    expect(page.locator("#pointed")).to_have_text("n = 3: 3")


def test_no_message_names_a_flag_or_the_limit_of_the_command(page, url):
    rules = "game g(n):\n    g(sum(k ^ n for 0 <= k <= 1e14) % n) if n > 0"
    open_with(page, url, rules=rules, view="wythoff(a, b)", upto=600, position="g(1)", tab="quotient")
    expect(page.locator("#answer .note")).to_contain_text("15 s")
    expect(page.locator("#table-notes")).to_contain_text("511")
    expect(page.locator("#quotient .note")).to_be_visible()
    expect(page.locator("main")).not_to_contain_text(re.compile(r"--\w|3600|sprague \w"))
