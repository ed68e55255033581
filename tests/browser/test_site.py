"""What only the static site has: the solver as WebAssembly, its workers, and working offline."""

import base64
import gzip
import hashlib
import json
import shutil
from pathlib import Path
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import expect
from static_host import SITE, hosting

QUEEN = """game queen(a, b):
    queen(a - k, b) for 1 <= k <= a
    queen(a, b - k) for 1 <= k <= b
    queen(a - k, b - k) for 1 <= k <= min(a, b)"""
STAIRS = """game stairs(h: list):
    stairs([h[0] - k] ++ h[1:]) if len(h) > 0 for 1 <= k <= h[0]
    stairs(h[:i] ++ [h[i] + k, h[i + 1] - k] ++ h[i + 2:]) for 0 <= i < len(h) - 1 for 1 <= k <= h[i + 1]"""
RECURSIVE = "let depth(n) = if n == 0 then 0 else 1 + depth(n - 1)"
SMALL = {"question": "table", "position": "bash(n, 2)", "upto": 4}
SMALL_CELLS = [0, 1, 2, 0, 1]
ENDLESS = {"question": "solve", "position": "nim(if any(k * k % 7 == 3 for 1 <= k <= 3e9) then 1 else 0)"}

SEND = """async ({ question, ...request }) => {
    const { send } = await import("./host.js");
    return send(question, request, new AbortController().signal);
}"""

# Sizes at which 32 bits, or a JavaScript number, would go wrong.
EDGES = [2**31 + 1, 2**32 - 1, 2**32 + 3, 2**53 + 1, 10**18]


def requests_at(edge):
    positions = [f"nim({edge}, {edge + 5}, 3)", f"wythoff({edge}, {2 * edge})", f"kayles({edge}) + lasker({edge})"]
    positions.append(f"subtraction({edge}, [1, 3, 4])")
    yield from ({"question": "solve", "position": position} for position in positions)
    yield {"question": "solve", "position": f"nim({edge}, 1, 1)", "misere": True}
    rules = [
        f"game g(n):\n    g(n - 1)\n    g(n - {edge} - 1)",
        f"game g(n):\n    g(n - 1)\n    g(i) + g(n - {edge} - i) for 1 <= i < n - {edge}",
        f"game g(n) where n >= {edge}:\n    g(n - 1)",
        f"game g(n):\n    g(n - k) for 1 <= k <= {edge}",
    ]
    yield from ({"question": "table", "rules": text, "position": "g(n)", "upto": 40} for text in rules)


REQUESTS = [
    {"question": "table", "rules": QUEEN, "upto": 255},
    {"question": "law", "rules": QUEEN, "position": "queen(a, b)"},
    {"question": "law", "rules": STAIRS, "position": "stairs(h)"},
    {"question": "table", "position": "grundy(n)", "upto": 5000},
    {"question": "table", "rules": "game half(n):\n    half(n - k) for 1 <= k <= n / 2", "upto": 600},
    {"question": "solve", "position": "kayles(9) + kayles(4)", "misere": True},
    {"question": "solve", "position": "nim(sum(prime_factors(1000000007 * 998244353)), 3 ** 100)"},
    {"question": "solve", "rules": RECURSIVE, "position": "nim(depth(200))"},
    {"question": "solve", "rules": "game g(n)\n    g(n - 1)", "position": "g(3)"},
    {"question": "plot", "position": "wythoff(a, b)", "upto": 20, "outcomes": False, "svg": True},
    *(request for edge in EDGES for request in requests_at(edge)),
]


@pytest.fixture(scope="module")
def page(browser, site):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(site)
        yield page


def native_response(server, request):
    url, body = f"{server}api/{request['question']}", json.dumps(request).encode()
    with urlopen(Request(url, body, {"Content-Type": "application/json"})) as response:
        return json.load(response)


def without_methods(response):
    """The browser has no machine code, so it may name another way to the same answer."""
    if isinstance(response, dict):
        return {key: without_methods(value) for key, value in response.items() if key != "method"}
    return list(map(without_methods, response)) if isinstance(response, list) else response


def cells(page):
    return page.evaluate(SEND, SMALL)["cells"]


def wait_until_stored(page):
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")


@pytest.mark.parametrize("asked", REQUESTS, ids=lambda asked: f"{asked['question']} {asked.get('position', '')}")
def test_each_answer_is_that_of_the_native_solver(page, serve, asked):
    assert without_methods(page.evaluate(SEND, asked)) == without_methods(native_response(serve, asked))


def test_the_site_is_small_and_names_no_folder_of_its_builder():
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in SITE.iterdir()) < 3_000_000
    solver = (SITE / "solver.wasm").read_bytes()
    assert bytes(Path(__file__).resolve().parents[2] / "src") not in solver
    assert bytes(Path.home() / ".cargo") not in solver
    assert {"LICENSE-MIT", "LICENSE-DEJAVU", "LICENSE-APACHE"} <= {file.name for file in SITE.iterdir()}


def test_nothing_is_asked_for_outside_the_subpath(blank_page):
    asked = []
    blank_page.context.on("request", lambda request: asked.append(request.url))
    with hosting() as url:
        blank_page.goto(url)
        assert cells(blank_page) == SMALL_CELLS
        wait_until_stored(blank_page)
    assert f"{url}solver.wasm" in asked
    assert [own for own in asked if not own.startswith((url, "blob:"))] == []
    policy = blank_page.locator("meta[http-equiv=Content-Security-Policy]")
    assert policy.get_attribute("content").startswith("default-src 'self';")


def test_a_reload_works_offline(blank_page):
    with hosting() as url:
        blank_page.goto(url)
        wait_until_stored(blank_page)
    for address in [url, f"{url}index.html?from=elsewhere"]:
        blank_page.goto(address)
        expect(blank_page.locator("#gallery button").first).to_be_visible()
        assert cells(blank_page) == SMALL_CELLS


def test_without_a_service_worker_the_open_page_replaces_its_workers_offline(blank_page):
    blank_page.add_init_script("delete Navigator.prototype.serviceWorker")
    with hosting() as url:
        blank_page.goto(url)
        assert cells(blank_page) == SMALL_CELLS
    too_deep = {"question": "solve", "rules": RECURSIVE, "position": "nim(depth(90000))"}
    for _ in range(6):
        assert blank_page.evaluate(SEND, too_deep) == {"error": {"refusal": "depth"}}
    assert cells(blank_page) == SMALL_CELLS


def change_build(site, name, addition):
    """As `web/build` would after a change to one file."""

    def digest():
        return base64.b64encode(hashlib.sha256((site / name).read_bytes()).digest()).decode()

    before = digest()
    (site / name).write_bytes((site / name).read_bytes() + addition)
    worker = site / "offline.js"
    worker.write_text(worker.read_text().replace(before, digest()).replace('BUILD = "', 'BUILD = "next ', 1))


def test_a_new_build_replaces_the_old_one_whole(blank_page, tmp_path):
    update = """async () => {
        const worker = (await (await navigator.serviceWorker.ready).update()).installing;
        while (!["activated", "redundant"].includes(worker.state)) await new Promise((go) => worker.onstatechange = go);
        return worker.state;
    }"""
    is_new = "fetch('host.js').then((response) => response.text()).then((text) => text.endsWith('// new'))"
    site = shutil.copytree(SITE, tmp_path / "site")
    with hosting(site) as url:
        blank_page.goto(url)
        wait_until_stored(blank_page)
        blank_page.reload()
        assert cells(blank_page) == SMALL_CELLS
        change_build(site, "host.js", b"// new")

        shutil.copy(SITE / "host.js", site)
        assert blank_page.evaluate(update) == "redundant", "an upload that is half done"
        (site / "host.js").write_bytes((SITE / "host.js").read_bytes() + b"// new")
        assert blank_page.evaluate(update) == "activated"
    assert not blank_page.evaluate(is_new), "an open page keeps its build"
    blank_page.reload()
    assert blank_page.evaluate(is_new)
    assert cells(blank_page) == SMALL_CELLS
    assert len(blank_page.evaluate("caches.keys()")) == 1


def test_a_table_does_not_wait_for_a_long_question_which_an_abort_ends(page):
    ask = """async ([endless, small]) => {
        const { send } = await import("./host.js");
        const stop = new AbortController();
        const long = send(endless.question, endless, stop.signal).catch((failure) => failure.name);
        const { cells } = await send(small.question, small, new AbortController().signal);
        let ended = 0;
        const { terminate } = Worker.prototype;
        Worker.prototype.terminate = function () { ended++; terminate.call(this); };
        stop.abort();
        const failure = await long;
        Worker.prototype.terminate = terminate;
        return [cells, failure, ended > 0];
    }"""
    assert page.evaluate(ask, [ENDLESS, SMALL]) == [SMALL_CELLS, "AbortError", True]


def test_a_question_that_outlasts_the_limit_is_ended(blank_page):
    # Only the limit's own timer is hurried.
    blank_page.add_init_script("""{
        const wait = setTimeout;
        window.setTimeout = (then, delay, ...rest) => wait(then, delay === 16000 && window.isLate ? 0 : delay, ...rest);
    }""")
    with hosting() as url:
        blank_page.goto(url)
        blank_page.evaluate("window.isLate = true")
        assert blank_page.evaluate(SEND, ENDLESS) == {"error": {"refusal": "time", "seconds": 15}}


def test_too_long_a_request_is_refused(page):
    assert page.evaluate(SEND, {**SMALL, "rules": "#" * 300_000}) == {"error": {"refusal": "tooLarge"}}


def test_a_solver_that_could_not_be_loaded_is_tried_again(blank_page, tmp_path):
    site = shutil.copytree(SITE, tmp_path / "site", ignore=shutil.ignore_patterns("*.wasm"))
    with hosting(site) as url:
        blank_page.goto(url)
        assert blank_page.evaluate(SEND, SMALL) == {"error": {"refusal": "unreachable"}}
        shutil.copy(SITE / "solver.wasm", site)
        blank_page.evaluate(SEND, SMALL)  # It may join a failing attempt of the page's own.
        assert cells(blank_page) == SMALL_CELLS
