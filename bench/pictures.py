"""Reads every screenshot in a folder, and compares it with the JSON of the same name.

`bench.screenshots` makes such a folder. A picture that is refused counts as wrong, and so do all
of its cards. A column whose number of face-up cards is wrong is aligned as well as it can be.
"""

import time
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from pathlib import Path
from statistics import median

import click

import solver
from bench.tables import duration, heading, row
from solver.formats.loaded import Settings
from solver.formats.pictures import sight_of
from solver.game.deck import removed_runs, unseen_cards
from solver.game.position import Position, as_shown


def judged(picture: Path, truth: Position) -> tuple[Counter[str], list[str]]:
    """The counts, and what was wrong."""
    counts = Counter(tables=1, cards=sum(map(len, truth.columns)) - sum(truth.hidden))
    try:
        (read, doubtful), open_ = sight_of(picture.read_bytes()).draft(Settings())
    except solver.InputError as error:
        return counts + Counter(refused=1), [str(error)]
    if len(read.columns) != len(truth.columns):
        return counts + Counter(unmarked=not doubtful), [f"{len(read.columns)} columns"]
    wrong, faults, shown = set(), [], as_shown(truth)
    for index, column in enumerate(read.columns):
        down = read.hidden[index]
        own, true = column[down:], shown.columns[index][truth.hidden[index] :]
        pairs = list(enumerate(zip(own, true, strict=False), down + 1))
        if len(own) == len(true):
            wrong |= {(index + 1, height) for height, (a, b) in pairs if a != b}
            faults += [f"{b} as {a}" for _, (a, b) in pairs if a != b]
            counts["right cards"] += sum(a == b for _, (a, b) in pairs)
        else:
            blocks = SequenceMatcher(None, own, true).get_matching_blocks()
            counts["right cards"] += sum(block.size for block in blocks)
        if (down, len(own)) != (truth.hidden[index], len(true)):
            wrong.add((index + 1, 0))
            faults.append(
                f"column {index + 1}: {truth.hidden[index]}+{len(true)} as {down}+{len(own)}"
            )
    gone = sorted(
        truth.shown_suits["SHDC".index(s)] for s in removed_runs(truth, unseen_cards(truth))
    )
    settings = len(read.stock), read.rules.suits, sorted(read.removed or ())
    if is_off := settings != (len(truth.stock), truth.rules.suits, gone):
        faults.append(f"stock, suits and runs as {settings}")
    is_unmarked = bool(wrong - set(doubtful)) or (is_off and not doubtful and not open_)
    counts.update(
        right=not faults, unmarked=is_unmarked, doubts=len(doubtful), asked="removed" in open_
    )
    return counts, faults + ["unmarked"] * is_unmarked


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--faults", is_flag=True, help="List what was read wrongly.")
def main(folder: Path, faults: bool) -> None:
    sums: dict[str, Counter[str]] = defaultdict(Counter)
    times = defaultdict(list)
    for picture in sorted(folder.glob("*.png")):
        truth, start = solver.load(picture.with_suffix(".json")), time.process_time()
        counts, wrong = judged(picture, truth)
        for name in (picture.name.partition("-")[0], "all"):
            sums[name].update(counts)
            times[name].append(time.process_time() - start)
        if faults and wrong:
            click.echo(f"{picture.name}: {'; '.join(wrong)}")
    heading(
        "app", "cards read rightly", "tables wholly right", "refused", "wrong and not marked",
        "asks for finished suits", "doubts a table", "median time", "longest",
    )  # fmt: skip
    for name in sorted(sums, key=lambda name: name == "all"):
        own = sums[name]
        row(
            name,
            f"{own['right cards']:,} of {own['cards']:,} ({own['right cards'] / own['cards']:.2%})",
            f"{own['right']} of {own['tables']}",
            *(own[key] for key in ("refused", "unmarked", "asked")),
            f"{own['doubts'] / own['tables']:.1f}",
            *map(duration, (median(times[name]), max(times[name]))),
        )


if __name__ == "__main__":
    main()
