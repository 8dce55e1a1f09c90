"""A built site on a plain file server, and a browser to open it in."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
START = "import('./cobweb.js').then(async ({ start }) => { window.cobweb = await start(); })"
CALL = "([method, params]) => cobweb.call(method, params)"


class Host(ThreadingHTTPServer):
    """Python's own, which compresses nothing and adds no header. It notes what it is asked for."""

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=str(folder)))
        self.asked: list[Path] = []
        self.is_down = False

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/"

    @property
    def bytes_sent(self) -> int:
        return sum(path.stat().st_size for path in set(self.asked) if path.is_file())

    def verify_request(self, *_: object) -> bool:
        return not self.is_down


class _Handler(SimpleHTTPRequestHandler):
    server: Host

    def log_request(self, *_: Any) -> None:
        path = Path(self.translate_path(self.path))
        self.server.asked.append(path / "index.html" if path.is_dir() else path)

    def log_error(self, *_: Any) -> None:
        """A test may take a file away."""


@contextmanager
def hosted(folder: Path) -> Iterator[Host]:
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


def chromium() -> dict[str, Any]:
    """The options of Playwright's `launch`."""
    return {"executable_path": shutil.which("chromium"), "args": QUIET}
