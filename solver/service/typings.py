"""The protocol's types for TypeScript, made from the Python ones, so that the two cannot differ.

`python -m solver.service.typings FILE` writes them.
"""

import inspect
import json
import sys
from collections.abc import Callable
from dataclasses import is_dataclass
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import solver
from solver.coach.command import COMMANDS, Command
from solver.coach.prompt import Prompt
from solver.game.answers import printed_fields
from solver.game.moves import Move
from solver.game.position import Position
from solver.service import functions
from solver.service.coaching import Coaching

_BY_HAND = """\
export type Move =
  { from: number; to: number; count?: number } | { deal: true } | { remove: number };
export interface Position {
  game?: string;
  rules?: { suits?: number; removal?: string; dealing?: string };
  columns: string[][];
  hidden?: number[];
  stock?: string[];
  removed?: string[];
}
"""
_NAMES: dict[Any, str] = {int: "number", float: "number", str: "string", bool: "boolean"}
_NAMES |= {NoneType: "null", Move: "Move", Move | None: "Move | null"}
_NAMES |= {Position: "Position", Command: "Command", None: "null"}
_FUNCTIONS = {name: getattr(solver, name) for name in functions.API_NAMES}
_FUNCTIONS |= {"load": functions.load, "view": functions.view, "coach": Coaching.send}
_FUNCTIONS |= {f"coach.{name}": getattr(Coaching, name) for name in ("open", "save", "close")}
# Where JSON differs from what Python declares:
_GIVEN = {"position": "Position", "game": "string | Position", "deals": "Position[]"}
_GIVEN |= {"result": "Result | Position", "seeds": "string | number[]"}
_GIVEN |= dict.fromkeys(("moves", "line"), "Move[]")
_RESULTS = {"send": "Prompt", "load": "Position & { doubtful?: number[][]; note?: string[] }"}


def typings() -> str:
    """Of every command, prompt, answer and call."""
    found: list[type] = [Prompt]
    calls = "".join(f'  "{name}": {_call(own, found)};\n' for name, own in _FUNCTIONS.items())
    commands = [
        f'\n  | {{ do: "{tag}";{"".join(f" {own}" for own in _members(kind, found, True))} }}'
        for tag, kind in COMMANDS.items()
    ]
    texts = [_BY_HAND, f"export type Command ={''.join(commands)};\n"]
    texts.append(f"export interface Calls {{\n{calls}}}\n")
    for kind in found:  # which grows meanwhile
        members = "".join(f"  {member}\n" for member in _members(kind, found, False))
        texts.append(f"export interface {kind.__name__} {{\n{members}}}\n")
    return "".join(texts)


def _call(function: Callable[..., Any], found: list[type]) -> str:
    signature, params = inspect.signature(function), []
    for name, own in signature.parameters.items():
        if name not in (*functions.BARRED, "progress", "self"):
            kind = _GIVEN.get(name) or type_of(own.annotation, found)
            params.append(f"{name}{'' if own.default is own.empty else '?'}: {kind}")
    result = _RESULTS.get(function.__name__) or type_of(signature.return_annotation, found)
    return f"{{ params: {{ {'; '.join(params)} }}; result: {result} }}"


def _members(kind: type, found: list[type], is_given: bool) -> list[str]:
    """Of what a caller gives, a field with a default may be left out."""
    members = []
    for field in printed_fields(kind):
        may_lack = field.metadata or (is_given and hasattr(kind, field.name))
        members.append(f"{field.name}{'?' if may_lack else ''}: {type_of(field.type, found)};")
    return members


def type_of(hint: Any, found: list[type]) -> str:
    origin, parts = get_origin(hint), get_args(hint)
    if hint in _NAMES:
        return _NAMES[hint]
    if origin is Literal:
        return " | ".join(map(json.dumps, parts))
    inner = [type_of(part, found) for part in parts if part is not ...]
    if origin in (Union, UnionType):
        return " | ".join(dict.fromkeys(inner))
    if origin is dict:
        return f"Record<string, {inner[1]}>"
    if origin is list or ... in parts:
        return f"Array<{inner[0]}>"
    if origin is tuple:
        return f"[{', '.join(inner)}]"
    if not (isinstance(hint, type) and is_dataclass(hint)):
        raise TypeError(f"TypeScript has no name for {hint}")
    found += [hint] * (hint not in found)
    return hint.__name__


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(typings(), encoding="utf-8")
