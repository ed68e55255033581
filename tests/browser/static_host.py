"""A plain file host for the static site, for the tests and for the benchmark."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

SITE = Path(os.environ.get("SPRAGUE_SITE", Path(__file__).parents[2] / "target/site"))
SUBPATH = "/games/sprague/"


class Files(SimpleHTTPRequestHandler):
    """As unhelpful as a host may be: it knows no type for WebAssembly, and lets the browser keep nothing."""

    extensions_map = {".js": "text/javascript", ".wasm": "application/octet-stream"}

    def do_GET(self) -> None:
        if not self.path.startswith(SUBPATH):
            return self.send_error(404)
        self.path = "/" + self.path.removeprefix(SUBPATH)
        super().do_GET()

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_: object) -> None:
        pass


class Host(ThreadingHTTPServer):
    # A page asks for all its modules at once.
    request_queue_size = 64


@contextmanager
def hosting(site: Path = SITE) -> Iterator[str]:
    """Yields the site's URL. Afterwards nothing answers there."""
    if not (site / "index.html").exists():
        raise RuntimeError(f"there is no site in {site}: run web/build, or name its folder in SPRAGUE_SITE")
    with Host(("127.0.0.1", 0), partial(Files, directory=site)) as host:
        Thread(target=host.serve_forever, args=[0.02]).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}{SUBPATH}"
        finally:
            host.shutdown()
