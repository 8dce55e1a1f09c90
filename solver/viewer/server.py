"""Serving the coach's page. It keeps no state of its own: each request is one step of the coach."""

import ipaddress
import logging
import socket
import threading
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from solver.analysis.coach.coach import Coach
from solver.game.errors import InputError
from solver.viewer.page import asset
from solver.viewer.steps import stepped

if TYPE_CHECKING:
    from flask import Flask

_LARGEST_REQUEST = 1 << 16
_POLICY = "default-src 'self'; img-src data:; frame-ancestors 'none'"
_PARTS = ("table.css", "coach.css", "table.js", "coach.js", "editor.js")

_log = logging.getLogger(__name__)


def serve(coach: Coach, host: str, port: int) -> None:
    """Until Ctrl-C."""
    try:
        from waitress.server import create_server

        app = application(coach, host)
    except ImportError:
        raise InputError('the page needs an extra: pip install "cobweb-solver[page]"') from None
    family, name = (socket.AF_INET6, f"[{host}]") if ":" in host else (socket.AF_INET, host)
    try:
        listener = socket.create_server((host or "127.0.0.1", port), family=family)
    except (OSError, TypeError) as error:
        cause = getattr(error, "strerror", error)
        raise InputError(f"cannot serve on {host}, port {port}: {cause}") from None
    _log.info(f"Open http://{name}:{listener.getsockname()[1]}/ in a browser. Ctrl-C stops.")
    logging.getLogger("waitress.queue").disabled = True
    create_server(app, sockets=[listener], max_request_body_size=_LARGEST_REQUEST).run()


def application(coach: Coach, host: str) -> "Flask":
    from flask import Flask, Response, abort, request

    app, lock = Flask(__name__, static_folder=None), threading.Lock()

    @app.before_request
    def refuse_other_sites() -> None:
        """Another site can send a request, or give its own name this machine's address."""
        own = f"http://{request.host}"
        if request.headers.get("Origin", own) != own or not _is_own_name(own, host):
            abort(403)

    @app.after_request
    def restrict(response: Response) -> Response:
        response.headers.update({"Content-Security-Policy": _POLICY, "Cache-Control": "no-store"})
        return response

    @app.get("/")
    def page() -> str:
        return asset("coach.html")

    @app.get("/<name>")
    def part(name: str) -> Response:
        if name not in _PARTS:
            abort(404)
        return Response(asset(name), mimetype="text/css" if "css" in name else "text/javascript")

    @app.post("/step")
    def step() -> dict[str, Any]:
        if not request.is_json:  # which another site's form cannot send
            abort(415)
        with lock:
            return stepped(coach, request.get_data(as_text=True))

    return app


def _is_own_name(address: str, host: str) -> bool:
    try:
        name = urlsplit(address).hostname or ""
        return name in ("localhost", host.lower()) or bool(ipaddress.ip_address(name))
    except ValueError:
        return False
