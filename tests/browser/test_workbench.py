"""The workbench in a browser."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect
from workbench import chromium, serving

expect.set_options(timeout=30_000)

THIRDS = "game thirds(n):\nthirds(n - k) for 1 <= k <= 2"
ORANGE = [240, 110, 0, 255]


@pytest.fixture(scope="module")
def url():
    with serving() as url:
        yield url


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, url):
    """Every test also shows that the page loads nothing from elsewhere, and that no script fails."""
    page, faults = browser.new_page(viewport={"width": 1440, "height": 860}, locale="en-GB"), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda request: request.url.startswith((url, "blob:")) or faults.append(request.url))
    yield page
    page.close()
    assert faults == []


def open_with(page, url, **state):
    page.goto(f"{url}#{urlencode({'rules': '', **state})}")


def type_rules(page, text):
    page.click("#rules")
    page.keyboard.press("Control+A")
    page.keyboard.type(text)


def cell_at(page, row, column, rows, columns):
    """Where a cell is on the canvas, from the extent of what is painted solidly, and the colour near its corner."""
    return page.evaluate(
        """([row, column, rows, columns]) => {
            const canvas = document.getElementById("map");
            const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
            const isSolid = (x, y) => data[4 * (y * width + x) + 3] === 255;
            const reach = (dx, dy) => {
                let [x, y] = [width >> 1, height >> 1];
                while (isSolid(x + dx, y + dy)) [x, y] = [x + dx, y + dy];
                return dx ? x : y;
            };
            const [left, right, top, bottom] = [reach(-1, 0), reach(1, 0), reach(0, -1), reach(0, 1)];
            const x = Math.round(left + ((column + 0.2) * (right - left)) / columns);
            const y = Math.round(top + ((row + 0.2) * (bottom - top)) / rows);
            return [{ x, y }, [...data.slice(4 * (y * width + x), 4 * (y * width + x) + 4)]];
        }""",
        [row, column, rows, columns],
    )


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
    page.fill("#range", "c=1..")
    expect(page.locator("#law .warning")).to_contain_text("c")


def test_a_missing_law_shows_the_first_values_and_what_was_tried(page, url):
    open_with(page, url, view="wythoff(a, b)")
    expect(page.locator("#law .glimpse")).to_contain_text(re.compile(r"b = 1: +1 +2 +0 +4 +5 +3"))
    page.click("#law summary")
    expect(page.locator("#law details")).to_contain_text("Automata")


def test_a_game_on_lists_shows_its_first_lists_and_its_law(page, url):
    page.goto(url)
    page.click("#gallery button:text-is('Staircase')")
    expect(page.locator("#law .statement").first).to_contain_text("xor(")
    expect(page.locator("#map")).to_be_hidden()
    page.locator("#lists .winning", has_text="[2, 1, 2]").click()
    expect(page.locator("#position")).to_have_value("stairs([2, 1, 2])")
    expect(page.locator("#answer")).to_contain_text("The second player wins")
    page.click("#gallery button:text-is('Half')")
    expect(page.locator("#map")).to_be_visible()
    expect(page.locator("#lists")).to_be_hidden()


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


def test_a_link_holds_the_rules_and_they_stay_text(page, url, browser):
    markup = "<img src=x onerror=alert(1)>"
    rules = f'# {markup} & 中文 %41+\ngame g(s: list):\n    g(s[1:]) if len(s) > 0 as "{markup}"\n'
    page.goto(url)
    expect(page.locator("#legend")).to_contain_text("lost")
    page.fill("#rules", rules)
    page.fill("#position", f'g("{markup}.")')
    page.wait_for_url(re.compile("position=g%28"))
    other = browser.new_page()
    other.goto(page.url)
    expect(other.locator("#rules")).to_have_value(rules)
    expect(other.locator("#answer .chip")).to_contain_text(f"({markup})")
    expect(other.locator("#board")).to_contain_text(markup)
    expect(other.locator("main img")).to_have_count(0)
    other.close()


def test_an_endless_rule_is_left_behind(page, url):
    open_with(page, url, rules="game up(n):\n    up(n + 1)", position="up(0)")
    expect(page.locator("#answer")).to_have_text("Solving…")
    with page.expect_event("requestfailed"):
        page.click("#gallery button:text-is('Nim')")
    expect(page.locator("#law")).to_contain_text("a ^ b")


def test_every_example_works_on_a_narrow_screen_in_chinese(page, url):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(url)
    page.click("#language")
    for button in page.locator("#gallery button").all():
        button.click()
        expect(page.locator("#answer .verdict")).to_have_text(re.compile("[先后]手必胜"))
        expect(page.locator("#status")).to_contain_text("轮到你了")
        expect(page.locator("#stage")).not_to_have_attribute("aria-busy", "true")
        expect(page.locator(".note")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.click("#learn")
    expect(page.locator("#page")).to_contain_text("规则")


def test_the_table_is_saved_as_a_picture(page, url):
    page.goto(url)
    expect(page.locator("#legend")).to_contain_text("lost")
    with page.expect_download() as download:
        page.click("#save-svg")
    assert "<title>queen(a, b)</title>" in download.value.path().read_text()
