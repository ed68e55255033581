"""Starting the workbench and a headless browser, for the tests and for the benchmarks."""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

BINARY = os.environ.get("SPRAGUE", str(Path(__file__).parents[2] / "target/debug/sprague"))
PROGRAMS = {"chromium": ["chromium", "chromium-browser", "google-chrome"], "firefox": ["firefox", "firefox-esr"]}


@contextmanager
def serving() -> Iterator[str]:
    with subprocess.Popen([BINARY, "serve", "--port", "0", "--json"], stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            yield json.loads(server.stdout.readline())["url"]
        finally:
            server.kill()


def program_of(browser: str) -> str:
    names = [os.environ.get(browser.upper(), browser), *PROGRAMS[browser]]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        raise RuntimeError(f"install {browser}, or name it in the variable {browser.upper()}")
    return path


def launch(playwright: Playwright, browser: str, downloads: Path | None = None) -> Browser:
    options = {"executable_path": program_of(browser), "downloads_path": downloads}
    if browser == "firefox":
        # This channel is Mozilla's own build, driven by WebDriver BiDi.
        return playwright.firefox.launch(channel="moz-firefox", **options)
    return playwright.chromium.launch(**options)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield launch(playwright, "chromium")
