"""A Python function as a method: its keywords are the `params`, checked by their annotations."""

import inspect
from collections.abc import Callable, Collection, Mapping
from difflib import get_close_matches
from functools import cache
from typing import Any, TypeAlias

from solver.api.converting import built
from solver.game.errors import InputError, quoted
from solver.game.limits import Progress
from solver.service.rpc import Params

Reader: TypeAlias = Callable[[Any, Params], Any]  # of one value, which may heed the others

_parameters = cache(lambda function: inspect.signature(function).parameters)


def called(
    function: Callable[..., Any],
    params: Params,
    progress: Progress,
    readers: Mapping[str, Reader] = {},
    barred: Collection[str] = (),
) -> Any:
    """A keyword with a reader may be a file's name in Python, but never here. Those that are
    `barred` can be nothing else. A null is as good as leaving one out."""
    known, given = _parameters(function), dict[str, Any]()
    for name, value in params.items():
        if name in barred:
            raise InputError(f'"{name}" is not served: no call touches a file or another machine')
        if name not in known or name == "progress":
            close = get_close_matches(name, known.keys() - {*barred, "progress"}, 1)
            advice = f': is "{close[0]}" meant?' if close else ""
            raise InputError(f"there is no parameter {quoted(name)}{advice}")
        if value is not None:
            read = readers.get(name)
            given[name] = (
                read(value, params) if read else built(value, known[name].annotation, name)
            )
    for name, parameter in known.items():
        if parameter.default is parameter.empty and name not in given:
            raise InputError(f'"{name}" is missing')
    return function(**given, progress=progress) if "progress" in known else function(**given)
