"""What each network is shown, and what it should answer.

A point that falls between cells is shared among them, so the answers about a card add up to one.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from bench.training.pictures.art import Art
from bench.training.pictures.camera import seen, stored
from bench.training.pictures.scenes import Pile, Scene, scene
from bench.training.pictures.shots import shot_scene
from solver.formats.pictures.network import FINDER_CELL, READER_CELL
from solver.formats.pictures.pixels import Floats, Pixels
from solver.formats.pictures.strips import (
    CARD_WIDTH,
    FAN_REACH,
    FAN_ROWS,
    HEADROOM,
    Place,
    fan_strip,
    strip,
)
from solver.game.cards import RANK, RANKS, SUITS, UNKNOWN

NO_ANSWER = -1
_VIEW = 256, 144  # pixels of a lesson of the finder's
_POOL = 1800  # lessons that are shuffled together
_SHOWINGS = 3  # of each, since drawing is slow
_SHOT_SHARE = 0.02  # of the tables, those that are real apps' screenshots


class Lesson(NamedTuple):
    pixels: Pixels
    answers: Floats  # by cell


class Sources(NamedTuple):
    art: Art
    shots: Sequence[Path]


def shuffled(
    chance: Random, lessons: Callable[[], Iterator[Lesson]], slants: bool
) -> Iterator[Lesson]:
    """Without end, and each time in another light."""
    pool: list[Lesson] = []
    while True:
        while len(pool) < _POOL:
            pool += _SHOWINGS * list(lessons())
        index = chance.randrange(len(pool))
        pool[index], pool[-1] = pool[-1], pool[index]
        pixels, answers = pool.pop()
        yield Lesson(seen(chance, pixels, slants), answers)


def finder_lessons(chance: Random, sources: Sources) -> Iterator[Lesson]:
    """Answers: a pile, an empty place, the way to its middle and top, and its width's logarithm."""
    width = round(2 ** chance.triangular(3.8, 6, 4.8))
    drawn = _any_scene(chance, sources, width, chance.sample(list(RANK), 7))
    image = stored(chance, drawn.image, 2 * width)
    piles = [p for p in drawn.columns if p.cards or drawn.shows_places] + drawn.others
    for aim in (drawn.columns[0], chance.choice(drawn.others or drawn.columns), None):
        left = chance.randint(-20, max(0, image.width - _VIEW[0]) + 20)
        top = chance.randint(-20, max(0, image.height - _VIEW[1]))
        top = round(aim.place.top) - chance.randint(2, _VIEW[1] - width) if aim else top
        answers = np.zeros((_VIEW[1] // FINDER_CELL, _VIEW[0] // FINDER_CELL, 5), np.float32)
        for pile in piles:
            x, y = (pile.place.middle - left) / FINDER_CELL, (pile.place.top - top) / FINDER_CELL
            for row, down in _shared(y, answers.shape[0]):
                for column, across in _shared(x, answers.shape[1]):
                    answers[row, column, int(not pile.cards)] = down * across
                    answers[row, column, 2:] = x - column, y - row, math.log(width / 32)
        yield Lesson(np.asarray(image.crop((left, top, left + _VIEW[0], top + _VIEW[1]))), answers)


def reader_lessons(chance: Random, sources: Sources) -> Iterator[Lesson]:
    """Answers: the edges of backs, of faces and of a fan, row by row; then the rank and suit."""
    width = round(2 ** chance.triangular(5.1, 7, 6))
    drawn = _any_scene(chance, sources, width, list(RANK))
    pixels = np.asarray(stored(chance, drawn.image, width))
    for pile in drawn.columns + chance.sample(drawn.others, min(1, len(drawn.others))):
        place = _roughly(chance, pile.place)
        foot = pile.bottom + width * chance.uniform(0, 0.4) * chance.choice([-2, -2, 1])
        if not pile.cards and pile in drawn.columns and chance.random() < 0.5:
            foot += width
        cells = round((HEADROOM + (foot - place.top) * CARD_WIDTH / place.width) / READER_CELL)
        nearby = [p for p in drawn.others if abs(p.place.middle - pile.place.middle) < width / 3]
        answers = _strip_answers([pile, *nearby], place, cells)
        yield Lesson(strip(pixels, place, cells * READER_CELL), answers)
    if piles := [pile for pile in drawn.others if pile.cards]:
        pile = chance.choices(piles, [1 + 8 * bool(pile.fan) for pile in piles])[0]
        yield _fan_lesson(chance, pixels, pile)


def _roughly(chance: Random, place: Place) -> Place:
    """As the finder may give it."""
    dx, dy, grown = (place.width * chance.triangular(-most, most) for most in (0.08, 0.15, 0.12))
    return Place(place.middle + dx, place.top + dy, place.width + grown)


def _strip_answers(piles: list[Pile], place: Place, cells: int) -> Floats:
    edges = np.zeros((3, cells * READER_CELL), np.float32)
    edges[2], names = NO_ANSWER, np.full((cells, 2), NO_ANSWER, np.float32)
    for card, top in (pair for pile in piles for pair in zip(pile.cards, pile.tops, strict=True)):
        y = HEADROOM + (top - place.top) * CARD_WIDTH / place.width
        for row, share in _shared(y, cells * READER_CELL):
            edges[int(card != UNKNOWN), row] = share
        for cell, _ in _shared((y - 1.5) / READER_CELL, cells) if card != UNKNOWN else ():
            names[cell] = RANKS.index(card[0]), SUITS.index(card[1])
    return np.hstack([*edges.reshape(3, cells, READER_CELL), names])


def _fan_lesson(chance: Random, pixels: Pixels, pile: Pile) -> Lesson:
    """The edges are those of the whole card, and of each that peeps out on the strip's side."""
    middle, place, side = pile.place.middle, _roughly(chance, pile.place), chance.choice([-1, 1])
    if pile.fan and chance.random() < 0.6:
        side = 1 if pile.fan[0] > middle else -1
    edges = np.full((3, FAN_ROWS), NO_ANSWER, np.float32)
    edges[2] = 0
    for own in (own for own in (middle, *pile.fan) if side * (own - middle) >= 0):
        away = (side * (own - place.middle) + pile.place.width / 2) / place.width
        for row, share in _shared((0.5 + FAN_REACH - away) * CARD_WIDTH, FAN_ROWS):
            edges[2, row] = share
    names = np.full((FAN_ROWS // READER_CELL, 2), NO_ANSWER, np.float32)
    answers = np.hstack([*edges.reshape(3, -1, READER_CELL), names])
    return Lesson(np.ascontiguousarray(fan_strip(pixels, place, side)), answers)


def _shared(point: float, cells: int) -> list[tuple[int, float]]:
    pair = math.floor(point), math.floor(point) + 1
    return [(cell, 1 - abs(point - cell)) for cell in pair if 0 <= cell < cells]


def _any_scene(chance: Random, sources: Sources, width: int, cards: list[str]) -> Scene:
    """The cards are drawn at random, so that a network cannot guess one from its neighbours."""
    if sources.shots and chance.random() < _SHOT_SHARE:
        return shot_scene(chance.choice(sources.shots), width)
    most_down, most_up = chance.choice([0, 2, 5, 6, 7]), chance.choice([2, 5, 9, 14, 18])
    columns = [
        [UNKNOWN] * chance.randint(0, most_down)
        + chance.choices(cards, k=chance.randint(1, most_up))
        for _ in range(chance.choice([7, 7, 10]))
    ]
    return scene(chance, sources.art, width, [c if chance.random() > 0.1 else [] for c in columns])
