"""What the address holds."""

import re

from acting import THIRDS, open_with, pasted
from playwright.sync_api import expect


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


def test_a_released_link_opens_whole(page, url):
    page.goto(
        f"{url}#rules=game+take%28n%2C+m%29%3A%0A++take%28n+-+k%2C+m%29+for+1+%3C%3D+k+%3C%3D+m%0A&view=take%28n%2C+4%29"
        "&upto=99&wrap=10&style=outcomes&misere=1&position=take%2821%2C+4%29&topic=bash&lang=zh"
    )
    for name, value in {"view": "take(n, 4)", "upto": "99", "wrap": "10", "style": "outcomes"}.items():
        expect(page.locator(f"#{name}")).to_have_value(value)
    expect(page.locator("#misere")).to_be_checked()
    expect(page.locator("#answer .verdict")).to_have_text("后手必胜")


def test_a_link_can_say_that_play_is_not_misere(page, url):
    open_with(page, url, position="nim(1)", misere=0, style="none", tab="none")
    expect(page.locator("#answer .verdict")).to_have_text("The first player wins")
    expect(page.locator("#misere")).not_to_be_checked()


def test_a_long_link_is_copied_and_opens(page, url):
    rules = "".join(f"# 第 {line} 行：{'注释' * 200}\n" for line in range(20)) + THIRDS
    open_with(page, url, position="thirds(4)", tab="check")
    page.fill("#rules", rules)
    page.click("#share")
    expect(page.locator("#share")).to_have_text("Copied")
    link = pasted(page)
    assert len(link) > 70_000
    other = page.context.new_page()
    other.goto(link)
    expect(other.locator("#rules")).to_have_value(rules)
    expect(other.locator("#answer .verdict")).to_have_text("The first player wins")
