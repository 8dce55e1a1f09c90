"""Serving the coach's page. It keeps no state of its own: each request is one step of the coach."""

import ipaddress
import logging
import secrets
import socket
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from solver.analysis.coach.coach import Coach
from solver.formats import pictures
from solver.game.errors import InputError
from solver.viewer.page import asset
from solver.viewer.steps import stepped

if TYPE_CHECKING:
    from flask import Flask

_LARGEST_REQUEST = 1 << 16
_POLICY = "default-src 'self'; img-src data:; frame-ancestors 'none'"
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
}
_PARTS = ("table.css", "coach.css", "table.js", "coach.js", "editor.js", "hurry.js", "pictures.js")


def serve(coach: Coach, host: str, port: int, announce: Callable[[str, bool], object]) -> None:
    """Until Ctrl-C. `announce` is given the page's address, and whether others can reach it."""
    try:
        import flask  # noqa: F401
        import segno  # noqa: F401
        from waitress.server import create_server
    except ImportError:
        raise InputError('the page needs Flask: install the "page" extra') from None
    family, host = socket.AF_INET6 if ":" in host else socket.AF_INET, host or "127.0.0.1"
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        cause = getattr(error, "strerror", error)
        raise InputError(f"cannot serve on {host}, port {port}: {cause}") from None
    bound, port = listener.getsockname()[:2]
    is_shared = not ipaddress.ip_address(bound).is_loopback
    root = f"/{secrets.token_urlsafe(16)}/" if is_shared else "/"
    name = _reachable(family) if ipaddress.ip_address(bound).is_unspecified else host
    announce(f"http://{f'[{name}]' if ':' in name else name}:{port}{root}", is_shared)
    logging.getLogger("waitress.queue").disabled = True
    create_server(
        application(coach, host, root),
        sockets=[listener],
        threads=1,  # steps are taken one at a time, and each thread would keep a picture's memory
        max_request_body_size=pictures.LARGEST_FILE,
        inbuf_overflow=pictures.LARGEST_FILE,  # or a picture would be put in a temporary file
    ).run()


def application(coach: Coach, host: str, root: str = "/") -> "Flask":
    """`root` is the page's path. Nothing is served to one who does not know it."""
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
        response.headers.update(_HEADERS)
        return response

    @app.get(root)
    def page() -> str:
        return asset("coach.html")

    @app.get(f"{root}<name>")
    def part(name: str) -> Response:
        if name not in _PARTS:
            abort(404)
        return Response(asset(name), mimetype="text/css" if "css" in name else "text/javascript")

    @app.post(f"{root}step")
    def step() -> dict[str, Any]:
        if not request.is_json:  # which another site's form cannot send
            abort(415)
        if (request.content_length or 0) > _LARGEST_REQUEST:
            abort(413)
        with lock:
            return stepped(coach, request.args.get("stamp"), request.get_data(as_text=True))

    @app.post(f"{root}picture")
    def picture() -> dict[str, Any]:
        if request.mimetype != "application/octet-stream":  # which no form sends either
            abort(415)
        with lock:
            stamp, is_live = request.args.get("stamp"), "live" in request.args
            return stepped(coach, stamp, request.get_data(), is_live)

    return app


def _reachable(family: socket.AddressFamily) -> str:
    """An address of this machine's on its network, for a server that listens on all of them."""
    import psutil

    found = (own for card in psutil.net_if_addrs().values() for own in card if own.family == family)
    addresses = (ipaddress.ip_address(own.address) for own in found)
    return next((str(a) for a in addresses if not (a.is_loopback or a.is_link_local)), "localhost")


def _is_own_name(address: str, host: str) -> bool:
    try:
        name = urlsplit(address).hostname or ""
        return name in ("localhost", host.lower()) or bool(ipaddress.ip_address(name))
    except ValueError:
        return False
