"""JSON-RPC 2.0, whatever carries it: a message goes in, and its reply comes out."""

import json
import logging
import math
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from solver.formats.json.values import parse_json
from solver.game.errors import IllegalMoveError, InputError, quoted
from solver.game.limits import Progress, unwatched

Params: TypeAlias = dict[str, Any]
Method: TypeAlias = Callable[[Params, Progress], Any]
Id: TypeAlias = str | float | None
Runner: TypeAlias = Callable[[Id, Method, Params], Any]  # makes the call of a request with this id

LARGEST_MESSAGE = 48 << 20  # bytes: room for the largest picture, in Base64
NOT_JSON, BAD_REQUEST, NO_METHOD, BAD_PARAMS, FAULT = -32700, -32600, -32601, -32602, -32603
CANCELLED = -32800  # as in the Language Server Protocol

_log = logging.getLogger(__name__)
_compact = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class RefusalError(Exception):
    """A reply with an error's `code`, and perhaps `data`."""

    def __init__(self, code: int, message: str, data: object = None) -> None:
        self.error = {"code": code, "message": message} | ({} if data is None else {"data": data})


def parsed(text: bytes | str) -> Any:
    """The message, or the refusal that is its reply."""
    try:
        return parse_json(text if isinstance(text, str) else text.decode("utf-8-sig"))
    except UnicodeDecodeError:
        return RefusalError(NOT_JSON, "the message is not UTF-8")
    except InputError as error:
        return RefusalError(NOT_JSON, str(error))


def unattended(_id: Id, method: Method, params: Params) -> Any:
    return method(params, unwatched)


def reply_to(message: Any, methods: Mapping[str, Method], run: Runner = unattended) -> str | None:
    """None for a notification, which has no id. A list of messages gets a list of replies."""
    if isinstance(message, list) and message:
        replies = [*filter(None, (_reply(each, methods, run) for each in message))]
        return _compact(replies) if replies else None
    reply = _reply(message, methods, run)
    return _compact(reply) if reply else None


def notification(method: str, params: Params) -> str:
    return _compact({"jsonrpc": "2.0", "method": method, "params": params})


def is_id(value: object) -> bool:
    is_number = type(value) is int or (type(value) is float and math.isfinite(value))
    return value is None or isinstance(value, str) or is_number


def _reply(message: Any, methods: Mapping[str, Method], run: Runner) -> dict[str, Any] | None:
    given = message.get("id") if isinstance(message, dict) else None
    reply = {"jsonrpc": "2.0", "id": given if is_id(given) else None}
    try:
        _check(message)
    except RefusalError as refusal:
        return reply | {"error": refusal.error}
    try:
        reply["result"] = _result(message, methods, run)
    except RefusalError as refusal:
        reply["error"] = refusal.error
    return reply if "id" in message else None


def _check(message: Any) -> None:
    if isinstance(message, RefusalError):
        raise message
    if not isinstance(message, dict) or message.get("jsonrpc") != "2.0":
        raise RefusalError(BAD_REQUEST, 'a request is an object with "jsonrpc": "2.0"')
    if not isinstance(message.get("method"), str):
        raise RefusalError(BAD_REQUEST, 'a request needs a "method", as text')
    if not is_id(message.get("id")):
        raise RefusalError(BAD_REQUEST, '"id" must be text or a number')


def _result(request: dict[str, Any], methods: Mapping[str, Method], run: Runner) -> Any:
    name, params = request["method"], request.get("params", {})
    if name not in methods:
        listed = ", ".join(methods)
        raise RefusalError(NO_METHOD, f"there is no method {quoted(name)}: they are {listed}")
    if not isinstance(params, dict):
        raise RefusalError(BAD_PARAMS, '"params" must be an object, with each keyword by name')
    try:
        return run(request.get("id"), methods[name], params)
    except (InputError, IllegalMoveError) as error:
        raise RefusalError(BAD_PARAMS, str(error)) from None
    except RefusalError:
        raise
    except Exception as error:  # the next request is still served
        _log.warning(f"{name} failed: {error!r}", exc_info=True)
        raise RefusalError(FAULT, f"a fault in Cobweb: {error!r}") from None
