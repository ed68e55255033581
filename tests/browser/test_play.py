"""Playing against the solver."""

import re

from acting import THIRDS, open_example, open_with
from playwright.sync_api import expect
from workbench import serving


def test_a_game_is_won_by_following_hints(page, url):
    open_with(page, url, position="nim(3, 4, 5)")
    expect(page.locator("#board .stone")).to_have_count(12)
    for moves in range(1, 13, 2):
        page.click("#hint")
        expect(page.locator("#play-notes")).to_contain_text("You can win")
        page.click("#make-move")
        expect(page.locator("#log li").nth(moves - 1)).to_be_visible()
        expect(page.locator("#status")).to_have_text(re.compile("^(Your turn|You win|Sprague wins)"))
        if page.locator("#status.over").count():
            break
    expect(page.locator("#status")).to_have_text("You win!")


def test_stones_are_picked_and_an_illegal_move_is_explained(page, url):
    open_with(page, url, position="kayles(5)")
    stones = page.locator("#board .stone")
    for pin in [4, 0, 1, 2]:
        stones.nth(pin).click()
    expect(page.locator("#move")).to_have_value("2")
    page.click("#make-move")
    expect(page.locator("#play-notes")).to_contain_text("one pin of a row, or two neighbours")
    stones.nth(0).click()
    page.click("#make-move")
    expect(page.locator("#log li")).to_have_text([re.compile("Sprague"), "You: kayles(5) → kayles(1) + kayles(2)"])
    page.click("#undo")
    expect(stones).to_have_count(5)


def test_the_solver_wins_a_misere_game_played_by_keyboard(page, url):
    open_with(page, url, position="nim(2, 2)", misere=1, view="nim(a, b)")
    expect(page.locator("#status")).to_contain_text("The last move loses")
    page.focus("#start-second")
    for key in ["Tab", "ArrowDown", "ArrowDown", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#log li").first).to_contain_text("nim(0, 2) → nim(0, 1)")
    page.keyboard.type("take 1\n")
    expect(page.locator("#status")).to_have_text("Sprague wins.")
    page.focus("#map")
    for key in ["ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight"]:
        page.keyboard.press(key)
    expect(page.locator("#cell h3")).to_have_text("nim(1, 2)")


def play(page, move, log_length=2):
    expect(page.locator("#status")).to_contain_text("Your turn")
    page.fill("#move", move)
    page.click("#make-move")
    expect(page.locator("#log li")).to_have_count(log_length)


def test_a_hint_or_a_typed_move_takes_the_place_of_picked_stones(page, url):
    open_with(page, url, position="nim(3, 4, 5)")
    page.locator("#board .stone").last.click()
    expect(page.locator("#board .taken")).to_have_count(1)
    page.click("#hint")
    expect(page.locator("#move")).to_have_value("1: nim(1, 4, 5)")
    expect(page.locator("#board .taken")).to_have_count(0)
    page.locator("#board .stone").last.click()
    expect(page.locator("#play-notes")).to_be_empty()
    page.fill("#move", "3 4 1")
    expect(page.locator("#board .taken")).to_have_count(0)
    page.click("#make-move")
    expect(page.locator("#log li").last).to_have_text("You: nim(3, 4, 5) → nim(3, 4, 1)")


def test_a_game_outlasts_solve_an_edit_and_a_reload(page, url):
    open_with(page, url, rules=THIRDS, position="thirds(20)", tab="check")
    play(page, "19")
    page.click("#position-form button")
    page.fill("#rules", f"# A comment\n{THIRDS}  # and another")
    expect(page.locator("#answer .verdict")).to_be_visible()
    expect(page.locator("#log li")).to_have_count(2)
    expect(page.locator("#play-rules")).to_be_empty()
    page.fill("#rules", "game thirds(n")
    expect(page.locator("#position")).to_have_value("")
    page.fill("#rules", THIRDS)
    page.reload()
    play(page, "17", 4)
    page.fill("#rules", THIRDS.replace("2", "5"))
    expect(page.locator("#play-rules")).to_contain_text("those that it began with")
    page.click("#undo")
    expect(page.locator("#board")).to_contain_text("thirds(18)")
    page.click("#start-first")
    expect(page.locator("#moves .chip")).to_have_count(5)
    expect(page.locator("#play-rules")).to_be_empty()


def test_the_game_stays_in_place_while_the_position_is_solved_again(page, url):
    open_with(page, url, rules=THIRDS, position="thirds(20)", tab="check")
    expect(page.locator("#answer .verdict")).to_be_visible()
    play(page, "19")
    before, after = page.evaluate("""() => {
        const top = () => document.getElementById("undo").getBoundingClientRect().top;
        const before = top();
        document.getElementById("position-form").requestSubmit();
        return [before, document.querySelector("#answer .working") && top()];
    }""")
    assert abs(after - before) < 1


def test_a_slow_hint_shows_that_it_is_at_work(page, url):
    open_with(page, url, rules="game up(n):\n    up(n + 1)", view="nim(n)", position="up(0)", tab="check")
    expect(page.locator("#status")).to_contain_text("Your turn")
    page.click("#hint")
    expect(page.locator("#play-notes .working")).to_have_text("Looking for a good move…")


def test_moves_on_a_list_can_be_told_apart_and_typed(page, url):
    rules = "game piles_of_stones(h: list):\n  piles_of_stones(replace_at(h, i, h[i] - 1)) for 0 <= i < len(h)"
    open_with(page, url, rules=rules, position=f"piles_of_stones({[1] * 12})", tab="check")
    page.click("#moves-box summary")
    chips = page.locator("#moves .chip")
    expect(chips.locator("mark")).to_have_text(["0"] * 12)
    assert len(set(chips.all_inner_texts())) == 12
    assert chips.evaluate_all("chips => chips.every(chip => chip.scrollWidth <= chip.clientWidth)")
    play(page, str([1] * 11 + [0]))
    expect(page.locator("#log li").last).to_contain_text("1, 1, 0])")


def test_a_large_heap_can_be_split(page, url):
    open_with(page, url, position="grundy(60) + kayles(1000)", view="nim(n)", tab="check")
    page.locator("#board .gap").nth(19).click()
    expect(page.locator("#move")).to_have_value("1: 20 + 40")
    for box, size in zip(page.locator("#board .sides input").all(), ["300", "698"], strict=True):
        box.fill(size)
    page.click("#make-move")
    expect(page.locator("#log li").last).to_have_text("You: kayles(1000) → kayles(300) + kayles(698)")


def test_a_board_is_drawn_and_played_by_its_cells(page, url):
    page.goto(url)
    open_example(page, "Dominoes")
    squares = page.locator("#board .square")
    expect(squares).to_have_count(12)
    expect(page.locator("#answer .chip").first.locator(".moved")).to_have_count(2)
    squares.nth(5).click()
    expect(page.locator("#play-notes")).to_contain_text("4 moves fit")
    squares.nth(6).click()
    page.click("#make-move")
    expect(page.locator("#board .taken")).to_have_count(4)
    expect(squares.nth(6)).to_contain_class("taken")
    while not page.locator("#status.over").count():
        moves = page.locator("#log li").count()
        page.click("#hint")
        expect(page.locator("#board .moved")).to_have_count(2)
        page.click("#make-move")
        expect(page.locator("#log li").nth(moves)).to_be_visible()
        expect(page.locator("#status")).not_to_contain_text("thinking")
        expect(squares).to_have_count(12)
    expect(page.locator("#status")).to_have_text("You win!")


def test_one_click_takes_a_bite_of_chomp(page, url):
    open_with(page, url, position="chomp(3, 4)")
    page.locator("#board .square").nth(6).click()
    expect(page.locator("#board .moved")).to_have_count(4)
    expect(page.locator("#move")).to_have_value("1: chomp([4, 2, 2])")


def test_a_stopped_server_loses_no_game_and_blames_no_move(blank_page):
    page = blank_page
    with serving() as url:
        open_with(page, url, position="nim(3, 4, 5)")
        play(page, "3 4 4")
    for button in ["#start-first", "#undo", "#make-move"]:
        page.fill("#move", "take 1 from 2")
        page.evaluate("document.getElementById('play-notes').replaceChildren()")
        page.click(button)
        expect(page.locator("#play-notes .note")).to_have_text(re.compile("^The solver does not answer"))
        expect(page.locator("#log li")).to_have_count(2)
