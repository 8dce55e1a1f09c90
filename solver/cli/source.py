"""The deal that a command works on: GAME and SEED, or --file."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any

import click

import solver
from solver.cli import options
from solver.cli.answers import card_name
from solver.cli.options import NumberingOptions, RuleOptions
from solver.cli.output import printable, say
from solver.deals import game_number
from solver.formats.files import blaming
from solver.formats.loaded import Loaded, Settings
from solver.formats.titles import title_of, titled
from solver.formats.typed.printing import table_text
from solver.game.errors import InputError


def one_deal(command: Callable[..., Any]) -> Callable[..., Any]:
    """Gives a command its `source`."""

    @click.argument("game", required=False)
    @click.argument("seed", required=False)
    @options.file
    @options.numbering
    @options.rules
    @options.removed
    @wraps(command)
    def with_source(
        game: str | None,
        seed: str | None,
        file: str | None,
        numbering: NumberingOptions,
        rules: RuleOptions,
        removed: str | None,
        **others: object,
    ) -> object:
        return command(source=source_of(game, seed, file, numbering, rules, removed), **others)

    return with_source


def played_game(command: Callable[..., Any]) -> Callable[..., Any]:
    """Gives a command the `source` and `moves` of FILE, of GAME SEED MOVES or of --file F MOVES."""

    @click.argument("words", nargs=-1, required=True, metavar="[GAME SEED] FILE")
    @options.file
    @options.numbering
    @options.rules
    @wraps(command)
    def with_game(
        words: tuple[str, ...],
        file: str | None,
        numbering: NumberingOptions,
        rules: RuleOptions,
        **others: object,
    ) -> object:
        *named, last = words
        if not named and file is None and not any(numbering.values()):
            return command(source=last, moves=None, rules=rules, **others)
        if len(named) > 2:
            raise InputError("give one FILE, or else GAME SEED MOVES, or --file TABLE MOVES")
        game, seed, *_ = *named, None, None
        source = source_of(game, seed, file, numbering, rules)
        return command(source=source, moves=last, rules=rules, **others)

    return with_game


def source_of(
    game: str | None,
    seed: str | None,
    file: str | None,
    numbering: NumberingOptions,
    rules: RuleOptions,
    removed: str | None = None,
) -> Loaded:
    """Its `position` is where the player stands."""
    if file is not None:
        if seed is not None or numbering["numbering"]:
            raise InputError("--file takes no seed or --numbering")
        from solver.formats.load import load_file  # with every reader

        flags = Settings(**rules, game=game, face_up=numbering["face_up"], removed=removed)
        loaded = load_file(file, flags)
        with blaming(file):
            return replace(
                titled(loaded, file), position=loaded.current, start=None, moves=(), verdict=None
            )
    if game is None or seed is None:
        raise InputError("give a game and a seed, such as 'spider 1', or --file F")
    number, name = game_number(seed, numbering["numbering"])
    position = solver.deal(game, number, numbering=name, face_up=numbering["face_up"], **rules)
    return Loaded(position, seed=number, numbering=name)


def say_table(source: Loaded) -> None:
    say(f"Title: {printable(title_of(source))}")
    say(table_text(source.position, card_name))
