"""The page for its readers: lessons, Chinese, and small screens."""

import re

import pytest
from acting import THIRDS, open_with
from playwright.sync_api import expect


def english_in(page):
    """Runs of English words outside code."""
    text = page.evaluate(
        """() => {
            const copy = document.body.cloneNode(true);
            copy.querySelectorAll("noscript, .editor, code, #language, .listing").forEach((own) => own.remove());
            copy.querySelectorAll("*").forEach((element) => element.append("\\n"));
            return copy.textContent;
        }"""
    )
    return re.findall(r"(?i)\b(?:the|is|of|with|move|wins|proved|exactly|value)\b.{0,40}", text)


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
        assert english_in(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.click("#learn")
    expect(page.locator("#page")).to_contain_text("规则")


def test_laws_workings_errors_and_refused_moves_are_in_chinese(page, url):
    open_with(page, url, rules=THIRDS, position="thirds(7) + nim(2) + wythoff(3, 5)", lang="zh")
    expect(page.locator("#law .badge").first).to_have_text("已证明")
    page.click("#law summary")
    expect(page.locator("#law .proof")).to_contain_text(re.compile("[\u4e00-\u9fff]"))
    expect(page.locator("#answer .verdict")).to_be_visible()
    page.fill("#move", "3: 1 1")
    page.click("#make-move")
    expect(page.locator("#play-notes")).to_contain_text("不能这样走")
    assert english_in(page) == []
    page.fill("#rules", "game g(n):\n  g(m)")
    expect(page.locator("#rule-notes")).to_contain_text("第 2 行")
    expect(page.locator("#rule-notes")).not_to_contain_text("unknown")


def test_every_word_of_the_page_has_a_translation(page, url):
    page.goto(url)
    entries = page.evaluate(
        """async () => {
            const { WORDS, SYNTAX, LAYOUTS } = await import(new URL("words.js", location.href));
            const { otherLanguage, fullStop, colon, ...words } = WORDS;
            return [...Object.values(words), ...[...SYNTAX, ...LAYOUTS].map((entry) => entry.slice(1))];
        }"""
    )
    for english, chinese in entries:
        assert re.search("[\u4e00-\u9fff：]", chinese), english
        assert sorted(re.findall(r"\$\d", english)) == sorted(re.findall(r"\$\d", chinese)), english


def test_the_language_is_remembered(page, url):
    page.goto(url)
    page.click("#language")
    other = page.context.new_page()
    other.goto(url)
    expect(other.locator("#rules-title")).to_have_text("规则")
    expect(other.locator("#rules")).to_have_value(re.compile("^# 从一堆中取"))


@pytest.mark.parametrize(("width", "lang"), [(1280, "en"), (390, "zh")])
def test_each_lesson_shows_its_whole_example_and_no_command(page, url, width, lang):
    page.set_viewport_size({"width": width, "height": 800})
    open_with(page, url, lang=lang)
    page.click("#learn")
    expect(page.locator("#page h2")).to_be_visible()
    for topic, title in page.locator("#topic option").evaluate_all("all => all.map(own => [own.value, own.text])"):
        page.select_option("#topic", topic)
        expect(page.locator("#page h2")).to_have_text(title)
        listings = page.locator("#page .listing")
        assert listings.evaluate_all("all => all.length > 0 && all.every(own => own.clientHeight >= own.scrollHeight)")
        assert not re.findall(r"sprague \w+", page.inner_text("#page")), topic
        assert lang == "en" or not re.findall("player wins|Basis|Value", page.inner_text("#page")), topic
        assert page.evaluate("document.getElementById('page').scrollWidth") <= width


@pytest.mark.parametrize(
    ("topic", "panel", "shown"),
    [
        ("nim", "#answer", "nim(3, 4, 5) → nim(1, 4, 5)"),
        ("graph", "#answer", "value 3"),
        ("hackenbush", "#answer", "value 2"),
        ("basis", "#check", "The formula is wrong"),
    ],
)
def test_the_example_of_a_lesson_opens_in_the_workbench(page, url, topic, panel, shown):
    open_with(page, url, topic=topic)
    page.click("#learn")
    page.locator("#page .example a").last.click()
    expect(page.locator("#lesson")).to_be_hidden()
    expect(page.locator(panel)).to_contain_text(shown)
    expect(page.locator("#stage")).not_to_have_attribute("aria-busy", "true")
    expect(page.locator(".note.error")).to_have_count(0)


def test_a_lesson_links_to_another(page, url):
    open_with(page, url, topic="kayles")
    page.click("#learn")
    page.locator("#page p a", has_text="Octal").click()
    expect(page.locator("#topic")).to_have_value("octal")


def test_a_phone_has_position_and_play_near_the_top_and_room_for_a_sum(page, url):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(url)
    expect(page.locator("#answer .verdict")).to_be_in_viewport()
    assert page.locator("#play-card").bounding_box()["y"] < 800
    for width in [390, 1280]:
        page.set_viewport_size({"width": width, "height": 800})
        page.fill("#position", "wythoff(7, 10) + kayles(1e18) + 3 * bash(100, 7) + nim(3, 4, 5)")
        fits = "box => box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight"
        assert page.locator("#position").evaluate(fits)
    page.set_viewport_size({"width": 390, "height": 800})
    page.click("#jumps >> text=Table")
    expect(page.locator("#map")).to_be_in_viewport()
