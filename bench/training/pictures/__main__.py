"""Trains the networks that read screenshots, and writes their weights into the package.

A stopped run goes on from what it kept in --out. Each round is seeded by its number. Others' art is
in --art and screenshots of real apps in --shots, as docs/pictures.md says.
"""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import click
import numpy as np
import torch
from threadpoolctl import threadpool_limits

from bench.training.pictures.art import gathered
from bench.training.pictures.lessons import (
    Lesson,
    Sources,
    finder_lessons,
    reader_lessons,
    shuffled,
)
from bench.training.pictures.models import Model, finder_losses, reader_losses
from bench.training.pictures.muon import Muon
from bench.training.school import keep
from solver.formats.pictures import network
from solver.formats.pictures.network import FINDER, READER, READER_CELL, Design, scaled

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_STEPS = 500  # in a round
_RATE = 0.003
_LATER_RATE = 0.0018  # for networks that go on from the shipped ones
_VIEWS, _ROWS = 12, 2560  # in a step of the finder, and of the reader
_HAS_SHORT_FLOATS = torch.cpu.get_capabilities().get("avx512_bf16", False)  # a third less time


class Course(NamedTuple):
    design: Design
    lessons: Callable[[Random, Sources], Iterator[Lesson]]
    batch: Callable[[Iterator[Lesson]], Lesson]
    losses: Callable[[torch.Tensor, torch.Tensor], dict[str, torch.Tensor]]
    rounds: int


def _views(lessons: Iterator[Lesson]) -> Lesson:
    return Lesson(*map(np.stack, zip(*islice(lessons, _VIEWS), strict=True)))


def _ribbon(lessons: Iterator[Lesson]) -> Lesson:
    """Strips end to end."""
    taken: list[Lesson] = []
    while sum(len(lesson.pixels) for lesson in taken) < _ROWS:
        taken.append(next(lessons))
    pixels, answers = map(np.concatenate, zip(*taken, strict=True))
    return Lesson(pixels[None, :_ROWS], answers[None, : _ROWS // READER_CELL])


COURSES = {
    "finder": Course(FINDER, finder_lessons, _views, finder_losses, rounds=24),
    "reader": Course(READER, reader_lessons, _ribbon, reader_losses, rounds=130),
}


def train(course: Course, sources: Sources, kept: Path, steps: int, goes_on: bool) -> None:
    def lessons_of(round_: int) -> Iterator[Lesson]:
        chance = Random(f"{course.design.name} {round_} {goes_on}")
        return shuffled(chance, partial(course.lessons, chance, sources), course.design is READER)

    torch.manual_seed(0)
    model = Model(course.design).to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    if goes_on and not kept.exists():
        sample = lessons_of(-1)
        pixels = np.concatenate([course.batch(sample).pixels for _ in range(6)])
        model.take_up(np.load(network.WEIGHTS_FILE), torch.from_numpy(scaled(pixels)))
    adam = torch.optim.Adam([*model.norms.parameters(), *model.head.parameters()])
    muon, first = Muon(list(model.convolutions.parameters())), 0
    parts: tuple[Any, ...] = model, adam, muon
    if kept.exists():
        first, *states = torch.load(kept)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    for number in range(first, course.rounds):
        lessons, sums, start = lessons_of(number), Counter[str](), time.perf_counter()
        for step in range(number * steps, (number + 1) * steps):
            left = 1 - step / (course.rounds * steps)
            rate = (_LATER_RATE if goes_on else _RATE) * min(1, (step + 1) / 100, left / 0.7)
            adam.param_groups[0]["lr"] = rate
            pixels, answers = course.batch(lessons)
            with torch.autocast("cpu", enabled=_HAS_SHORT_FLOATS):
                outputs = model(torch.from_numpy(scaled(pixels))).float()
            losses = course.losses(outputs, torch.from_numpy(answers))
            model.zero_grad()
            torch.stack(list(losses.values())).sum().backward()  # type: ignore[no-untyped-call]
            torch.nn.utils.clip_grad_norm_(model.parameters(), 5)
            adam.step()
            with torch.autocast("cpu", enabled=_HAS_SHORT_FLOATS):
                muon.step(rate)
            sums.update({name: loss.item() / steps for name, loss in losses.items()})
        keep(kept, (number + 1, *(part.state_dict() for part in parts)))
        figures = ", ".join(f"{name} {loss:.3f}" for name, loss in sums.items())
        click.echo(
            f"{course.design.name} {number + 1}: {figures}; {time.perf_counter() - start:.0f} s"
        )


def export(out: Path) -> None:
    arrays: dict[str, Any] = {}
    for name, course in COURSES.items():
        model = Model(course.design)
        model.load_state_dict(torch.load(out / f"{name}.pt")[1])
        arrays |= model.exported()
    np.savez_compressed(network.WEIGHTS_FILE, **arrays)


@click.command(help=__doc__)
@click.option("--art", required=True, type=_FOLDER)
@click.option("--shots", type=_FOLDER)
@click.option("--go-on", is_flag=True, help="Begin with the shipped weights, and not from nothing.")
@click.option("--only", type=click.Choice(list(COURSES)), help="Train one, and write no weights.")
@click.option("--rounds", type=click.IntRange(1), help="In place of each network's usual number.")
@click.option("--steps", default=_STEPS, help="In each round.")
@click.option("--out", default="runs/pictures", type=click.Path(file_okay=False, path_type=Path))
def main(
    art: Path,
    shots: Path | None,
    go_on: bool,
    only: str | None,
    rounds: int | None,
    steps: int,
    out: Path,
) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    sources = Sources(gathered(art, out / "decks"), sorted(shots.glob("*.png")) if shots else [])
    out.mkdir(parents=True, exist_ok=True)
    with threadpool_limits(1):
        for name in [only] if only else COURSES:
            course = COURSES[name]._replace(rounds=rounds or COURSES[name].rounds)
            train(course, sources, out / f"{name}.pt", steps, go_on)
    if not only:
        export(out)


if __name__ == "__main__":
    main()
