"""What each network is shown, and what it should answer.

A point that falls between cells is shared among them, so the answers about a card add up to one.
"""

import math
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from bench.training.pictures.art import Art
from bench.training.pictures.scenes import Pile, Scene, scene, spoiled
from solver.formats.pictures.network import FINDER_CELL, READER_CELL, Floats, Pixels
from solver.formats.pictures.strips import CARD_WIDTH, HEADROOM, Place, strip
from solver.game.cards import RANK, RANKS, SUITS, UNKNOWN

NO_CARD = -1
_VIEW = 256, 144  # pixels of a lesson of the finder's
_POOL = 1500  # lessons that are shuffled together


class Lesson(NamedTuple):
    pixels: Pixels
    answers: Floats  # by cell


def shuffled(chance: Random, lessons: Callable[[], Iterator[Lesson]]) -> Iterator[Lesson]:
    """Without end. Drawing is slow, so each is shown twice."""
    pool: list[Lesson] = []
    while True:
        while len(pool) < _POOL:
            pool += 2 * list(lessons())
        index = chance.randrange(len(pool))
        pool[index], pool[-1] = pool[-1], pool[index]
        yield pool.pop()


def finder_lessons(chance: Random, art: Art) -> Iterator[Lesson]:
    """Answers: a pile, an empty place, the way to its middle and top, and its width's logarithm."""
    width = round(2 ** chance.triangular(3.8, 6, 4.8))
    drawn = _any_scene(chance, art, width, chance.sample(list(RANK), 7))
    image = spoiled(chance, drawn.image)
    piles = [p for p in drawn.columns if p.cards or drawn.shows_places] + drawn.others
    for aimed in (True, chance.random() < 0.5):
        left = chance.randint(-20, max(0, image.width - _VIEW[0]) + 20)
        top = round(drawn.columns[0].place.top) - chance.randint(2, _VIEW[1] - width)
        top = top if aimed else chance.randint(-20, max(0, image.height - _VIEW[1]))
        answers = np.zeros((_VIEW[1] // FINDER_CELL, _VIEW[0] // FINDER_CELL, 5), np.float32)
        for pile in piles:
            x, y = (pile.place.middle - left) / FINDER_CELL, (pile.place.top - top) / FINDER_CELL
            for row, down in _shared(y, answers.shape[0]):
                for column, across in _shared(x, answers.shape[1]):
                    answers[row, column, int(not pile.cards)] = down * across
                    answers[row, column, 2:] = x - column, y - row, math.log(width / 32)
        yield Lesson(np.asarray(image.crop((left, top, left + _VIEW[0], top + _VIEW[1]))), answers)


def reader_lessons(chance: Random, art: Art) -> Iterator[Lesson]:
    """Answers: for each row a back's edge, for each a face's, and then the rank and the suit."""
    drawn = _any_scene(chance, art, round(2 ** chance.triangular(5.1, 7, 6)), list(RANK))
    image = spoiled(chance, drawn.image)
    for pile in drawn.columns + chance.sample(drawn.others, min(1, len(drawn.others))):
        middle, top, width = pile.place
        dx, dy, grown = (width * chance.triangular(-most, most) for most in (0.07, 0.15, 0.1))
        place = Place(middle + dx, top + dy, width + grown)
        foot = pile.bottom + width * chance.uniform(0, 0.4) * chance.choice([-2, 1, 1])
        if not pile.cards and pile in drawn.columns and chance.random() < 0.5:
            foot += width
        cells = round((HEADROOM + (foot - place.top) * CARD_WIDTH / place.width) / READER_CELL)
        nearby = [other for other in drawn.others if abs(other.place.middle - middle) < width / 3]
        answers = _strip_answers([pile, *nearby], place, cells)
        yield Lesson(strip(image, place, cells * READER_CELL), answers)


def _strip_answers(piles: list[Pile], place: Place, cells: int) -> Floats:
    edges = np.zeros((2, cells * READER_CELL), np.float32)
    names = np.full((cells, 2), NO_CARD, np.float32)
    for card, top in (pair for pile in piles for pair in zip(pile.cards, pile.tops, strict=True)):
        y = HEADROOM + (top - place.top) * CARD_WIDTH / place.width
        for row, share in _shared(y, cells * READER_CELL):
            edges[int(card != UNKNOWN), row] = share
        for cell, _ in _shared((y - 1.5) / READER_CELL, cells) if card != UNKNOWN else ():
            names[cell] = RANKS.index(card[0]), SUITS.index(card[1])
    return np.hstack([*edges.reshape(2, cells, READER_CELL), names])


def _shared(point: float, cells: int) -> list[tuple[int, float]]:
    pair = math.floor(point), math.floor(point) + 1
    return [(cell, 1 - abs(point - cell)) for cell in pair if 0 <= cell < cells]


def _any_scene(chance: Random, art: Art, width: int, cards: list[str]) -> Scene:
    """The cards are drawn at random, so that a network cannot guess one from its neighbours."""
    most_down, most_up = chance.choice([0, 2, 5, 6]), chance.choice([2, 9, 14, 18])
    columns = [
        [UNKNOWN] * chance.randint(0, most_down)
        + chance.choices(cards, k=chance.randint(1, most_up))
        for _ in range(chance.choice([7, 10]))
    ]
    return scene(chance, art, width, [c if chance.random() > 0.08 else [] for c in columns])
