"""Reading one pile from its views: how many cards lie face down, and where each face-up card is and
how it looks."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean, median
from typing import NamedTuple

import numpy as np

from solver.formats.pictures.network import RANK_ODDS, SUIT_ODDS
from solver.formats.pictures.pixels import Floats, Pixels
from solver.formats.pictures.repeats import SAME, repeats_in
from solver.formats.pictures.strips import CARD_WIDTH, HEADROOM, Place, strip
from solver.formats.pictures.views import SAME_EDGE, Edge, Look, View, costs_of, look_from

_FIRST_ROWS, _MOST_ROWS = 192, 2000
_LEGIBLE = 0.15  # the cost of a rank that is plainly seen
_OTHER_VIEWS = View(1.07, 0.01, 2), View(1, -0.02, 3)


class Face(NamedTuple):
    """What may be a face-up card."""

    row: float
    chance: float
    ranks: Floats  # costs, from the ace
    suits: Floats
    views: Floats  # for each, the cost of each name
    light: float  # how bright its paper is

    @property
    def costs(self) -> Floats:
        """Of each name: by suit, and then by rank."""
        return (self.suits[:, None] + self.ranks).ravel()


class Pile(NamedTuple):
    top: float = 0  # the row of its first edge
    faces: tuple[Face, ...] = ()
    looks: tuple[Look, ...] = ()
    repeats: int | None = None  # the backs above its first sure face, by how they repeat
    fan: int = 1  # the cards that show if it is spread sideways

    @property
    def backs(self) -> list[float]:
        """The number of face-down cards, as far as each view can tell."""
        return [look.backs for look in self.looks] or [0]

    @property
    def is_face_up(self) -> bool:
        """Of a pile apart from the columns. A back's picture may pass for a face with no rank."""
        return any(face.ranks.min() < _LEGIBLE for face in self.sure_faces)

    @property
    def shows_cards(self) -> bool:
        return fmean(self.backs) > 0.5 or bool(self.sure_faces)

    @property
    def sure_faces(self) -> list[Face]:
        return [face for face in self.faces if face.chance > 0.5]

    def is_disputed(self, hidden: int) -> bool:
        """Whether the views differ on its numbers of cards. The backs' repeats may settle those."""
        if hidden == self.repeats:
            return len({look.faces_from(self.sure_faces[0].row) for look in self.looks}) > 1
        return len({(round(look.backs), look.faces_from(0)) for look in self.looks}) > 1


def read_pile(pixels: Pixels, place: Place, is_single: bool = False) -> Pile:
    """From one view. The strip is lengthened until it holds the whole pile."""
    most = min(_MOST_ROWS, HEADROOM + (len(pixels) - place.top) * CARD_WIDTH / place.width)
    rows = CARD_WIDTH + HEADROOM if is_single else _FIRST_ROWS
    while True:
        look = look_from(View(), pixels, place, min(rows, most))
        if is_single or look.end < rows or rows >= most:
            return _pile(pixels, place, (look,))
        rows *= 2


def looked_again(pixels: Pixels, place: Place, pile: Pile) -> Pile:
    """From all the views."""
    first = pile.looks[0]
    others = (look_from(view, pixels, place, first.end + HEADROOM) for view in _OTHER_VIEWS)
    return _pile(pixels, place, (first, *others))


def _pile(pixels: Pixels, place: Place, looks: tuple[Look, ...]) -> Pile:
    if not (tops := [look.rows[0] for look in looks if look.rows]):
        return Pile(looks=looks)
    groups: list[list[Edge]] = []  # each has one card's edge, from the views that see it
    for edge in sorted(edge for look in looks for edge in look.edges if edge.is_face):
        if groups and edge.row < groups[-1][0].row + SAME_EDGE:
            groups[-1].append(edge)
        else:
            groups.append([edge])
    paper = strip(pixels, place, int(max(look.end for look in looks)))[:, 12:-12].mean(2)
    pile = Pile(median(tops), tuple(_face(own, looks, paper) for own in groups), looks)
    return _with_repeats(pixels, place, pile)


def _with_repeats(pixels: Pixels, place: Place, pile: Pile) -> Pile:
    """What repeats above the first legible face is backs, even if some of it passed for faces."""
    repeats_above = partial(repeats_in, pixels, place, pile.top)
    legible = [face.row for face in pile.sure_faces if face.ranks.min() < _LEGIBLE]
    if legible and (repeats := repeats_above(legible[0], SAME)):
        faces = tuple(face for face in pile.faces if face.row >= legible[0])
        return pile._replace(faces=faces, repeats=repeats)
    return pile._replace(repeats=repeats_above(pile.sure_faces[0].row)) if pile.sure_faces else pile


def _face(edges: list[Edge], looks: Sequence[Look], paper: Floats) -> Face:
    weights = [edge.chance for edge in edges]
    row = fmean([edge.row for edge in edges], weights)
    odds = np.array([look.odds_at(row) for look in looks])
    ranks, suits = odds[:, RANK_ODDS], odds[:, SUIT_ODDS]
    views = (costs_of(suits)[:, :, None] + costs_of(ranks)[:, None]).reshape(len(looks), -1)
    light = float(np.percentile(paper[min(int(row) + 3, len(paper) - 1) :][:5], 85))
    chance = min(1, sum(weights) / len(looks))
    return Face(row, chance, costs_of(ranks.mean(0)), costs_of(suits.mean(0)), views, light)
