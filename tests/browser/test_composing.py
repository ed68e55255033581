"""Typing Chinese with an input method, through each browser's own means of composing text."""

from urllib.parse import urlencode

from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette
from playwright.sync_api import expect
from workbench import launch, program_of

BEFORE = "game g(n):\n    g(n - "
LETTERS = ["y", "yi"]
# A full-width bracket, as a Chinese keyboard gives it.
COMPOSED = "1）# 一"
TO_THE_END = "const box = document.getElementById('rules'); box.focus(); box.selectionStart = box.value.length;"

# Firefox composes only for a script of the browser itself.
COMPOSE_IN_FIREFOX = """
    const [text, isFinal] = arguments;
    window.composer ??= Cc["@mozilla.org/text-input-processor;1"].createInstance(Ci.nsITextInputProcessor);
    const { composer } = window;
    gBrowser.selectedBrowser.focus();
    composer.beginInputTransactionForTests(window);
    if (isFinal) return composer.commitCompositionWith(text);
    composer.setPendingCompositionString(text);
    composer.appendClauseToPendingComposition(text.length, composer.ATTR_RAW_CLAUSE);
    return composer.flushPendingComposition();
"""


def address(url):
    return f"{url}#{urlencode({'rules': BEFORE, 'position': 'g(3)', 'tab': 'check', 'lang': 'en'})}"


def test_composed_text_in_chromium(playwright, url):
    with launch(playwright, "chromium") as browser:
        page = browser.new_page()
        page.goto(address(url))
        expect(page.locator("#rule-notes .note")).to_be_visible()
        page.evaluate(f"() => {{ {TO_THE_END} }}")
        session = page.context.new_cdp_session(page)
        for letters in LETTERS:
            session.send("Input.imeSetComposition", {"text": letters, "selectionStart": 1, "selectionEnd": 1})
            expect(page.locator("#coloured .line").last).to_have_text(f"g(n - {letters}")
        session.send("Input.insertText", {"text": COMPOSED})
        expect(page.locator("#rules")).to_have_value(BEFORE + COMPOSED)
        expect(page.locator("#answer .verdict")).to_have_text("The first player wins")


def test_composed_text_in_firefox(url):
    options = {"headless": True, "app_args": ["-remote-allow-system-access"], "port": 0, "gecko_log": "-"}
    firefox = Marionette(app="fxdesktop", bin=program_of("firefox"), **options)

    def wait_for(selector, text):
        read = "return document.querySelector(arguments[0])?.textContent ?? ''"
        Wait(firefox, timeout=30).until(lambda _: text in firefox.execute_script(read, [selector]), message=text)

    def compose(text, is_final):
        with firefox.using_context("chrome"):
            firefox.execute_script(COMPOSE_IN_FIREFOX, [text, is_final])

    try:
        firefox.start_session()
        firefox.navigate(address(url))
        wait_for("#rule-notes", "Line 2")
        firefox.find_element(By.ID, "rules").click()
        firefox.execute_script(TO_THE_END)
        for letters in LETTERS:
            compose(letters, False)
            wait_for("#coloured", f"g(n - {letters}")
        compose(COMPOSED, True)
        wait_for("#answer", "The first player wins")
        assert firefox.find_element(By.ID, "rules").get_property("value") == BEFORE + COMPOSED
    finally:
        firefox.cleanup()
