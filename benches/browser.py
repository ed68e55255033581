"""Wythoff's game in the static site. After `web/build`: `PYTHONPATH=tests/browser python benches/browser.py`."""

from playwright.sync_api import CDPSession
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
REPEATS = 5

# From the page's call to the parsed response.
TIME = """async ({ question, ...request }) => {
    const { send } = await import("./host.js");
    const start = performance.now();
    const response = await send(question, request, new AbortController().signal);
    return [performance.now() - start, response.cells?.length ?? response.outcomes?.basis ?? response];
}"""


def processor_time(session: CDPSession) -> float:
    """In ms, of all the page's threads, with those that compile. A busy machine changes it little."""
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    return 1000 * sum(process["cpuTime"] for process in processes if process["type"] == "renderer")


def runs_in_a_new_browser(url: str, request: dict[str, object]) -> list[tuple[float, float]]:
    """The elapsed time and the processor time of each."""
    with chromium() as browser:
        page, session, runs = browser.new_page(), browser.new_browser_cdp_session(), []
        # Without the page's own questions, the first run meets code that the browser has not yet compiled.
        page.route("**/app.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
        page.goto(url)
        page.evaluate(TIME, {"question": "none"})
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        for _ in range(1 + REPEATS):
            before = processor_time(session)
            elapsed, found = page.evaluate(TIME, request)
            runs.append((elapsed, processor_time(session) - before))
            assert found in (256 * 256, "proved"), found
        browser.close()
    return runs


def main() -> None:
    print(f"| question | first time | its processor time | least of {REPEATS} more | least processor time |")
    print("| --- " * 5 + "|")
    with hosting() as url:
        for title, request in CASES.items():
            first, *later = runs_in_a_new_browser(url, request)
            times = [*first, *map(min, zip(*later, strict=True))]
            print(f"| {title} | " + " | ".join(f"{time:.0f} ms" for time in times) + " |", flush=True)


if __name__ == "__main__":
    main()
