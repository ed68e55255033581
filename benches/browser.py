"""Wythoff's game in the static site. After `web/build`: `PYTHONPATH=tests/browser python benches/browser.py`."""

import statistics

from static_host import hosting
from workbench import chromium

QUEEN = """game queen(a, b):
    queen(a - k, b) for 1 <= k <= a
    queen(a, b - k) for 1 <= k <= b
    queen(a - k, b - k) for 1 <= k <= min(a, b)"""

CASES = {
    "table of `queen(a, b)`, 256 x 256": {"question": "table", "rules": QUEEN, "position": "queen(a, b)", "upto": 255},
    "table of `wythoff(a, b)`, 256 x 256": {"question": "table", "position": "wythoff(a, b)", "upto": 255},
    "law of `queen(a, b)`, proved": {"question": "law", "rules": QUEEN, "position": "queen(a, b)"},
    "law of `wythoff(a, b)`, proved": {"question": "law", "position": "wythoff(a, b)"},
}
BROWSERS = 3
REPEATS = 5

# From the page's call to the parsed response.
TIME = """async ({ question, ...request }) => {
    const { send } = await import("./host.js");
    const start = performance.now();
    const response = await send(question, request, new AbortController().signal);
    return [performance.now() - start, response.cells?.length ?? response.outcomes?.law.basis ?? response];
}"""


def times_in_a_new_browser(url: str, request: dict[str, object]) -> list[float]:
    with chromium() as browser:
        page = browser.new_page()
        # Without the page's own questions, the first run meets code that the browser has not yet optimised.
        page.route("**/app.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
        page.goto(url)
        page.evaluate(TIME, {"question": "none"})
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        runs = [page.evaluate(TIME, request) for _ in range(1 + REPEATS)]
        browser.close()
    assert all(found in (256 * 256, "proved") for _, found in runs), runs[0]
    return [time for time, _ in runs]


def main() -> None:
    print(f"| question | first time, least of {BROWSERS} | later, least | later, median |\n| --- | --- | --- | --- |")
    with hosting() as url:
        for title, request in CASES.items():
            runs = [times_in_a_new_browser(url, request) for _ in range(BROWSERS)]
            first, later = min(times[0] for times in runs), [time for times in runs for time in times[1:]]
            print(f"| {title} | {first:.0f} ms | {min(later):.0f} ms | {statistics.median(later):.0f} ms |")


if __name__ == "__main__":
    main()
