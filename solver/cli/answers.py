"""Printing cards, moves and JSON."""

import json
import os
import sys
from collections.abc import Iterable

import click

import solver
from solver.cli.output import say
from solver.formats.typed.printing import move_texts
from solver.game.answers import Answer
from solver.game.cards import Card, face
from solver.game.moves import Move
from solver.game.position import Position


def card_name(card: Card) -> str:
    """Red suits are red on a terminal, unless NO_COLOR is set."""
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    red = card[1] in "HD" and wanted and sys.stdout.isatty()
    return click.style(face(card), fg="red") if red else face(card)


def say_json(value: Position | Answer, more: dict[str, object] | None = None) -> None:
    say(json.dumps(solver.to_json(value) | (more or {})))


def say_line(position: Position, moves: Iterable[Move], first: int = 1) -> None:
    texts = enumerate(move_texts(position, moves, card_name), first)
    say("\n".join(f"{number:4}. {text}" for number, text in texts))
