"""From JSON to the type that a field or a parameter declares, and back. No value is coerced."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any, TypeVar

from cattrs import BaseValidationError, Converter, override, transform_error
from cattrs.gen import make_dict_structure_fn
from cattrs.strategies import configure_union_passthrough

from solver.formats.json import cobweb
from solver.formats.json.values import expect
from solver.formats.loaded import Settings
from solver.game.answers import Answer
from solver.game.errors import InputError, quoted
from solver.game.moves import Move
from solver.game.position import Position

_T = TypeVar("_T")
_PLAIN: dict[type, tuple[tuple[type, ...], str]] = {
    bool: ((bool,), "true or false"),
    int: ((int,), "a whole number"),
    float: ((int, float), "a number"),
    str: ((str,), "text"),
}

converter = Converter()


def built(value: object, kind: type[_T] | Any, name: str) -> _T:
    """Raises an `InputError` that names the place, beginning with `name`."""
    try:
        return converter.structure(value, kind)
    except (BaseValidationError, TypeError, ValueError, KeyError) as error:
        cause, _, place = transform_error(error, name, _cause)[0].rpartition(" @ ")
        raise InputError(f"{place}: {cause}") from None


def _cause(error: BaseException, _kind: object) -> str:
    if isinstance(error, InputError):
        return str(error)
    if extra := getattr(error, "extra_fields", None):
        return f"there is no field {quoted(min(extra))}"
    return (
        "it is missing" if isinstance(error, KeyError) else "it is not a value that this may have"
    )


def _plain(value: object, kind: type) -> object:
    allowed, words = _PLAIN[kind]
    if type(value) not in allowed:
        raise InputError(f"it must be {words}, not {quoted(value)}")
    return value


def _position(value: object, _kind: object) -> Position:
    return cobweb.read(expect(value, dict, "a position"), Settings()).position


def _answer_builder(kind: type) -> Callable[..., Any]:
    """A field that is never printed is never read."""
    hidden: dict[str, Any] = {f.name: override(omit=True) for f in fields(kind) if not f.compare}
    return make_dict_structure_fn(kind, converter, **hidden)


for _kind in _PLAIN:
    converter.register_structure_hook(_kind, _plain)
configure_union_passthrough(bool | int | float | str | None, converter)
converter.register_structure_hook(Position, _position)
converter.register_structure_hook(Move, lambda value, _: cobweb.read_move(value, "a move"))
converter.register_structure_hook(
    Move | None, lambda value, _: None if value is None else cobweb.read_move(value, "a move")
)
converter.register_structure_hook_factory(
    lambda kind: isinstance(kind, type) and issubclass(kind, Answer), _answer_builder
)
converter.register_unstructure_hook(Position, cobweb.position_data)
converter.register_unstructure_hook(Move, cobweb.move_data)
