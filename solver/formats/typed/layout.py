"""Finding the columns of a typed table, whether each is a line or they stand side by side."""

from dataclasses import replace
from itertools import pairwise
from typing import TypeAlias

from solver.formats.typed.text_lines import Cell, TextLine, check_cards, heading_number
from solver.game.errors import InputError
from solver.game.games import WIDTHS, WIDTHS_IN_WORDS

Columns: TypeAlias = list[list[Cell]]
Span: TypeAlias = tuple[int, int]

_WIDE = (10, 13)
_STAIRS = [1, 2, 3, 4, 5, 6, 7]
_OPENING_ROWS = [10] * 5 + [4]  # Spider's, whose short row may be typed without lining it up


def columns_of(lines: list[TextLine], headings: list[Cell]) -> tuple[Columns, list[TextLine]]:
    """The columns, and any rows beneath them that can only be the stock."""
    if not headings and any(line.label is not None for line in lines):
        check_cards(lines)
        return _from_labels(lines), []
    counted = _without_counters(lines)
    if headings:
        _check_width(counted, len(headings))
    check_cards(counted)
    rows, stock = _split_off_stock(counted, len(headings))
    if not headings and not stock and _could_be_columns(lines):
        if counted is not lines or not _could_be_rows(lines):
            return [line.cards for line in counted], []
        raise InputError(
            f"lines {lines[0].number} to {lines[-1].number} could each be a column or a row: "
            'begin each column with its number ("1:"), or put the numbers above the rows'
        )
    columns = _from_rows(rows, headings)
    if headings:
        named = zip(headings, columns, strict=True)
        columns = [column for _, column in sorted(named, key=lambda p: heading_number(p[0]))]
    return columns, stock


def _from_labels(lines: list[TextLine]) -> Columns:
    """A line without a label goes on with the column before it."""
    columns: dict[int, list[Cell]] = {}
    column = None
    for line in lines:
        if line.label in columns:
            raise InputError(f"line {line.number}: column {line.label} is given twice")
        if line.label is not None:
            column = columns.setdefault(line.label, [])
        if column is None:
            raise InputError(f"line {line.number} has no column label, though later lines do")
        column += line.cards
    first = min(1, *columns)
    for label in range(first, max(columns)):
        if label not in columns:
            raise InputError(f'column {label} is missing: write "{label}:" if it is empty')
    return [columns[label] for label in sorted(columns)]


def _without_counters(lines: list[TextLine]) -> list[TextLine]:
    """Drop a first cell that only counts the lines. Returns `lines` itself if there is none."""
    firsts = [line.cells[0].text if line.cells else "" for line in lines]
    if not any(firsts == [str(n + start) for n in range(len(lines))] for start in (0, 1)):
        return lines
    return [replace(line, cells=line.cells[1:]) for line in lines]


def _split_off_stock(rows: list[TextLine], width: int) -> tuple[list[TextLine], list[TextLine]]:
    """Rows only get shorter down a table, so full rows after a short one are deals of the stock."""
    sizes = [len(row.cards) for row in rows]
    width = width or sizes[0]
    rise = next((i for i in range(1, len(rows)) if sizes[i - 1] < sizes[i]), 0)
    if not rise or width not in WIDTHS or sizes[0] != width or sizes[rise - 1] == width:
        return rows, []
    if set(sizes[rise:]) == {width} and sizes[:rise].count(width) > 2:
        return rows[:rise], rows[rise:]
    if sizes[rise:] in ([2 * width], [3 * width], [4 * width], [5 * width]) and rise > 4:
        raise InputError(
            f"line {rows[rise].number} looks like the stock, but does not say in which order it is "
            'dealt: write "Stock:" and then its cards, the first to be dealt first'
        )
    return rows, []


def _could_be_columns(lines: list[TextLine]) -> bool:
    """Seven lines that are shaped like the rows of a wider game are those."""
    return len(lines) in _WIDE or (len(lines) in WIDTHS and _row_width(lines) not in _WIDE)


def _could_be_rows(lines: list[TextLine]) -> bool:
    """Ten lines that begin with seven cards are what Spider's columns look like after a deal."""
    return _row_width(lines) in (_WIDE if len(lines) in _WIDE else WIDTHS)


def _row_width(lines: list[TextLine]) -> int:
    """Rows only get shorter or only longer. Returns 0 if these lines do neither."""
    sizes = [len(line.cards) for line in lines]
    if min(sizes) > 0 and sizes == sorted(sizes, reverse=True):
        return len(lines[0].cells)
    # Spiderette's opening, one column a line, is no table of rows.
    return len(lines[-1].cells) if min(sizes) > 0 and sizes == sorted(sizes) != _STAIRS else 0


def _from_rows(rows: list[TextLine], headings: list[Cell]) -> Columns:
    """The columns may hang from the first row, or all stand on the last."""
    width = len(headings) or max(len(rows[0].cells), len(rows[-1].cells))
    if width not in WIDTHS:
        raise InputError(
            f"found {len(rows)} lines of cards, and {len(rows[0].cells)} cards on line "
            f"{rows[0].number}: {WIDTHS_IN_WORDS}, one a line or side by side; "
            'write "-" for an empty one'
        )
    _check_width(rows, width)
    full = [cells for cells in (headings, *(row.cells for row in rows)) if len(cells) == width]
    bands = [
        (min(cells[i].span[0] for cells in full), max(cells[i].span[1] for cells in full))
        for i in range(width)
    ]
    standing = len(rows[0].cards) < len(rows[-1].cards)
    columns: Columns = [[] for _ in range(width)]
    for height, row in enumerate(rows[::-1] if standing else rows):
        for index, cell in zip(_places(row, bands, rows), row.cells, strict=True):
            if cell.name is not None and len(columns[index]) < height:
                raise InputError(
                    f"line {row.number}: {cell.text} has a gap {'below' if standing else 'above'} "
                    f"it in column {index + 1}"
                )
            columns[index] += [cell] * (cell.name is not None)
    return [column[::-1] for column in columns] if standing else columns


def _check_width(rows: list[TextLine], width: int) -> None:
    for row in (row for row in rows if len(row.cells) > width):
        raise InputError(
            f"line {row.number} has {len(row.cells)} cards for {width} columns: "
            'a stock goes beneath the table, after "Stock:", and a note after "#"'
        )


def _places(row: TextLine, bands: list[Span], rows: list[TextLine]) -> list[int]:
    """The column of each cell of a row."""
    if len(row.cells) == len(bands):
        return list(range(len(bands)))
    if all(left[1] <= right[0] for left, right in pairwise(bands)):
        hits = [
            [
                i
                for i, (start, stop) in enumerate(bands)
                if start < cell.span[1] and cell.span[0] < stop
            ]
            for cell in row.cells
        ]
        places = [hit[0] for hit in hits if len(hit) == 1]
        if len(set(places)) == len(row.cells) and row.fields == rows[0].fields:
            return places
    if [len(other.cells) for other in rows] == _OPENING_ROWS and row.cells[0].span[0] < bands[0][1]:
        return list(range(len(row.cells)))
    raise InputError(
        f"line {row.number}: cannot tell in which columns its {len(row.cells)} cards stand: "
        'line them up under the others, or write "-" for each gap'
    )
