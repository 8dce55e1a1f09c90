"""Serving the coach's page, and the one address at which that makes its calls."""

import ipaddress
import logging
import secrets
import socket
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from solver.coach.coach import Coach
from solver.game.errors import InputError
from solver.service import rpc
from solver.service.addresses import network_addresses
from solver.service.coaching import Coaching
from solver.viewer.page import WEB

if TYPE_CHECKING:
    from flask import Flask

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
}
# Windows' registry may give others.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def serve(
    coach: Coach, host: str, port: int, announce: Callable[[list[str], bool], object]
) -> None:
    """Until Ctrl-C. `announce` is given the page's addresses, the likeliest first, and whether
    others can reach them."""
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
    names = network_addresses(family) if ipaddress.ip_address(bound).is_unspecified else [host]
    announce([f"http://{f'[{n}]' if ':' in n else n}:{port}{root}" for n in names], is_shared)
    logging.getLogger("waitress.queue").disabled = True
    create_server(
        application(coach, host, root),
        sockets=[listener],
        threads=1,  # steps are taken one at a time, and each thread would keep a picture's memory
        max_request_body_size=rpc.LARGEST_MESSAGE,
        inbuf_overflow=rpc.LARGEST_MESSAGE,  # or a picture would be put in a temporary file
    ).run()


def application(coach: Coach, host: str, root: str = "/") -> "Flask":
    """`root` is the page's path. Nothing is served to one who does not know it."""
    from flask import Flask, Response, abort, request

    app, lock = Flask(__name__, static_folder=None), threading.Lock()
    methods = {"coach": Coaching(coach).methods["coach"]}
    parts = {path.name: path for path in WEB.iterdir() if path.suffix in _TYPES}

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
    @app.get(f"{root}<name>")
    def part(name: str = "index.html") -> Response:
        if name not in parts:
            abort(404)
        return Response(parts[name].read_bytes(), mimetype=_TYPES[parts[name].suffix])

    @app.post(f"{root}call")
    def call() -> Response:
        if not request.is_json:  # which another site's form cannot send
            abort(415)
        with lock:
            reply = rpc.reply_to(rpc.parsed(request.get_data()), methods)
        return Response(reply, mimetype="application/json")

    return app


def _is_own_name(address: str, host: str) -> bool:
    try:
        name = urlsplit(address).hostname or ""
        return name in ("localhost", host.lower()) or bool(ipaddress.ip_address(name))
    except ValueError:
        return False
