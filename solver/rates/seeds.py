"""Sets of seeds, as `--seeds` gives them."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from numbers import Integral

from solver.formats.files import FileName, as_path, decoded, read_bytes
from solver.game.errors import InputError, quoted

_PART = re.compile(r"([0-9]{1,30})(?:(?:-|\.\.)([0-9]{1,30}))?")
_LARGEST_FILE = 256 << 20


class Seeds:
    """Ranges in rising order, each seed once. The memory used does not depend on their length."""

    def __init__(self, ranges: Iterable[range]) -> None:
        self.ranges: list[range] = []
        for span in sorted(ranges, key=lambda span: span.start):
            if self.ranges and span.start <= self.ranges[-1].stop:
                last = self.ranges.pop()
                span = range(last.start, max(last.stop, span.stop))
            self.ranges.append(span)

    def __iter__(self) -> Iterator[int]:
        return chain.from_iterable(self.ranges)

    @property
    def size(self) -> int:
        return sum(span.stop - span.start for span in self.ranges)


def seeds_from(given: FileName | Iterable[int]) -> Seeds:
    if isinstance(given, str):
        return parse_seeds(given)
    if isinstance(given, os.PathLike):
        return parse_seeds(f"@{os.fspath(given)}")
    if not isinstance(given, Iterable):
        raise InputError(f"seeds must be such as range(1000) or '0-999', not {quoted(given)}")
    whole = isinstance(given, range) and given.step == 1 and given
    seeds = Seeds([whole] if whole else map(_one_seed, given))
    if not seeds.ranges:
        raise InputError("there are no seeds to run")
    return seeds


def _one_seed(seed: object) -> range:
    if isinstance(seed, bool) or not isinstance(seed, Integral):
        raise InputError(f"a seed must be a whole number, not {quoted(seed)}")
    return range(int(seed), int(seed) + 1)


def parse_seeds(text: str) -> Seeds:
    """From "0-99,250", or from the name of a file of such parts, with or without "@" before it."""
    if not text.startswith("@") and re.fullmatch(r"[-0-9,;.\s]*", text):
        seeds = Seeds(_ranges(text, "--seeds"))
    elif text.startswith("@") or _is_file(text):
        seeds = Seeds(_ranges_in_file(text.removeprefix("@")))
    else:
        raise InputError(f"--seeds: {quoted(text)} is neither a file nor seeds such as 0-999,1200")
    if not seeds.ranges:
        raise InputError(f"--seeds: {quoted(text)} holds no seed")
    return seeds


def _is_file(text: str) -> bool:
    try:
        return as_path(text).exists()
    except (OSError, ValueError):
        return False


def _ranges_in_file(name: str) -> Iterator[range]:
    text = decoded(read_bytes(name, _LARGEST_FILE))
    for number, line in enumerate(text.splitlines(), 1):
        content = line.partition("#")[0].replace('"', " ")
        if content.strip().lower() not in ("seed", "seeds"):
            yield from _ranges(content, f"{name}, line {number}")


def _ranges(text: str, where: str) -> Iterator[range]:
    for part in re.findall(r"[^,;\s]+", re.sub(r"(?<=\d) ?[-–] ?(?=\d)", "-", text)):
        if not (match := _PART.fullmatch(part)):
            raise InputError(f"{where}: {quoted(part)} is not a seed or a range such as 0-999")
        if re.fullmatch(r"0\d\d", match[1]) and re.search(rf"\d,{match[1]}", text):
            raise InputError(f"{where}: commas separate seeds, so write 10000 rather than 10,000")
        first, last = int(match[1]), int(match[2] or match[1])
        if last < first:
            raise InputError(f"{where}: the range {part} runs backwards")
        yield range(first, last + 1)
