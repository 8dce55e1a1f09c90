"""Small random positions, and naive searches to compare the engine with."""

import itertools
import json
import os
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from bench.audit import is_condemned
from solver import Position, Rules, deal
from solver.engine.board.packing import Packed
from solver.engine.proof.exhaustion import Exhaustion
from solver.engine.relaxed.known import Known
from solver.engine.relaxed.relaxed_game import RelaxedGame
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.status import PAUSED, WON
from solver.engine.score.guides import tuned
from solver.formats.load import load_bytes
from solver.formats.loaded import Settings
from solver.game.cards import RANKS, whole_run
from solver.game.deck import removed_runs
from solver.game.games import GAMES
from solver.game.rules import OPTIONS

ROOT = Path(__file__).parent.parent
DATA = Path(__file__).parent / "data"
ALL_RULES = [Rules(*options) for options in itertools.product(*OPTIONS.values())]
COBWEB = [sys.executable, "-m", "solver"]


def table(*columns, hidden=None, stock="", **rules):
    """A position of any size, from columns such as "KS QS"."""
    cards = tuple(tuple(column.split()) for column in columns)
    return Position(cards, hidden or (0,) * len(cards), tuple(stock.split()), Rules(**rules))


def run_of(suit):
    return " ".join(whole_run(suit))


def small_position(
    seed, rules, runs=2, width=4, deals=0, face_down=False, longest=4, game="spider"
):
    """Whole runs, cut into pieces of up to `longest` cards and scattered over a few columns.

    As in the game named, the last deal may be short.
    """
    chance = random.Random(seed)
    suits = chance.sample(GAMES[game].runs(rules.suits), runs)
    # Swapping suits within some ranks gives sequences that descend but cannot move together.
    by_rank = [chance.sample(suits, runs) if chance.random() < 0.3 else suits for _ in RANKS]
    pieces = []
    for run in range(runs):
        cards = [rank + order[run] for rank, order in zip(reversed(RANKS), by_rank, strict=True)]
        while cards:
            size = chance.randint(1, longest)
            pieces.append(cards[:size])
            cards = cards[size:]
    chance.shuffle(pieces)
    stock = []
    short = GAMES[game].stock % GAMES[game].width > 0
    while len(stock) < deals * width - short * (1 + seed % (width - 1)):
        stock.append(pieces[-1].pop())
        pieces = [piece for piece in pieces if piece]
    columns = [[] for _ in range(width)]
    for index, piece in enumerate(pieces):
        columns[index % width if chance.random() < 0.7 else chance.randrange(width)] += piece
    hidden = tuple(chance.randint(0, min(3, len(c))) if face_down else 0 for c in columns)
    return Position(tuple(map(tuple, columns)), hidden, tuple(stock), rules, game).play()


def identity(position):
    columns = list(zip(position.columns, position.hidden, strict=True))
    return tuple(columns if position.stock else sorted(columns)), position.stock


def reachable(position, most):
    """Every position that can be reached, or None if there are too many."""
    seen, waiting = {position}, [position]
    while waiting and len(seen) <= most:
        here = waiting.pop()
        children = {here.play(move) for move in here.legal_moves()} - seen
        seen |= children
        waiting += children
    return None if waiting else seen


def small_losses(count, first=0):
    """Under every rule set in turn, with up to three deals left."""
    for seed in range(first, first + count):
        kind, runs = seed // len(ALL_RULES), 2 + seed % 2
        shape = runs, runs + 2 + kind % 2, kind % 4, kind % 3 == 0, 4 - kind % 5 // 2
        game = "spiderette" if seed % 5 == 0 else "spider"
        position = small_position(seed, ALL_RULES[seed % len(ALL_RULES)], *shape, game)
        if exhaust(position, 2000, prunes=False) is False:
            yield position


def late_positions(game, count):
    """By random play up to the last deal, or to just before a short one."""
    chance = random.Random(0)
    for seed in range(count):
        position = deal(game, seed, **vars(ALL_RULES[seed % 24]))
        while len(position.stock) > 3 * (seed % 5 > 1) and (moves := position.legal_moves()):
            position = position.play(chance.choice(moves))
        yield position


def breadth_first(position, most):
    """The number of reachable positions and the shortest win, or None if there are too many."""
    seen, level, depth, shortest = {identity(position)}, [position], 0, None
    while level:
        if shortest is None and any(p.won for p in level):
            shortest = depth
        children = (p.play(move) for p in level for move in p.legal_moves())
        level, depth = [], depth + 1
        for child in children:
            if identity(child) not in seen:
                seen.add(identity(child))
                level.append(child)
            if len(seen) > most:
                return None
    return len(seen), shortest


def exhaust(position, most, prunes):
    """Whether the complete search wins, or None if it needs more than `most` nodes."""
    memory = Memory(1 << 28)
    relaxed_game = RelaxedGame(Known(memory), memory) if prunes else None
    search, status = (
        Exhaustion(Packed(position), tuned("mrs-mop", "search"), memory, relaxed_game),
        PAUSED,
    )
    while status == PAUSED and search.nodes < most:
        status = search.advance(most - search.nodes)
    if status == WON:
        assert position.play(*search.line()).won
    memory.release()
    return None if status == PAUSED else status == WON


def is_dead(position):
    """Whether the relaxed game alone proves it lost, within 20,000 outlines."""
    return is_condemned(position, 20_000)


def read(content, **flags):
    """What a file of these bytes, this text or this JSON holds."""
    content = content if isinstance(content, str | bytes) else json.dumps(content)
    return load_bytes(
        content if isinstance(content, bytes) else content.encode(), Settings(**flags)
    )


def masked(position, places=None):
    """With "??" at these (column, height) places, or for every card that a player cannot see."""
    columns = [list(column) for column in position.columns]
    unseen = [(i, height) for i, down in enumerate(position.hidden) for height in range(down)]
    for column, height in unseen if places is None else places:
        columns[column][height] = "??"
    stock = ("??",) * len(position.stock) if places is None else position.stock
    removed = tuple(removed_runs(position))
    return replace(position, columns=tuple(map(tuple, columns)), stock=stock, removed=removed)


def cobweb(*arguments, env=None, **options):
    """Run the command in a process of its own."""
    return subprocess.run(
        [*COBWEB, *map(str, arguments)],
        capture_output=True,
        text=True,
        env=os.environ | (env or {}),
        timeout=200,
        check=False,
        **options,
    )


def losses_by_cases():
    """Small positions whose proofs split an outline. The last is too large to search unpruned."""
    return [small_position(seed, Rules(), 5, 7, longest=3) for seed in (201, 3152, 3403, 1720)]


def python(code, **env):
    """Runs it in a process of its own, which shows the library's notes."""
    command = [sys.executable, "-c", f"import logging; logging.basicConfig(level=20)\n{code}"]
    ran = subprocess.run(command, capture_output=True, text=True, env=os.environ | env, check=False)
    assert ran.returncode == 0, ran.stderr
    return ran
