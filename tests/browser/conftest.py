"""Each test of the page runs in each browser, against `sprague serve` and against the static site."""

import pytest
from playwright.sync_api import expect, sync_playwright
from static_host import hosting
from workbench import launch, serving

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def browser(playwright, downloads, request):
    browser = launch(playwright, request.param, downloads)
    yield browser
    browser.close()


@pytest.fixture(scope="session")
def serve():
    with serving() as url:
        yield url


@pytest.fixture(scope="session")
def site():
    with hosting() as url:
        yield url


@pytest.fixture(params=["serve", "site"])
def url(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def blank_page(browser):
    """Every test also shows that no script fails."""
    context, faults = browser.new_context(viewport={"width": 1440, "height": 860}, locale="en-GB"), []
    page = context.new_page()
    page.on("pageerror", lambda error: faults.append(error))
    yield page
    context.close()
    assert faults == []


@pytest.fixture
def page(blank_page, url):
    """And that the page loads nothing from elsewhere."""
    faults = []
    blank_page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    blank_page.on("request", lambda request: request.url.startswith((url, "blob:")) or faults.append(request.url))
    yield blank_page
    assert faults == []
