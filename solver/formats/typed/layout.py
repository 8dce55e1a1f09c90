"""Finding the columns of a typed table, whether each is a line or they stand side by side."""

from dataclasses import replace
from itertools import pairwise
from typing import TypeAlias

from solver.formats.typed.text_lines import Cell, TextLine, check_cards, heading_number
from solver.game.errors import InputError
from solver.game.games import GAMES, WIDTHS, WIDTHS_IN_WORDS

Columns: TypeAlias = list[list[Cell]]
Span: TypeAlias = tuple[int, int]

_WIDE = (10, 13)
_LABEL_BOTH = 'write one column a line, after "1:" and so on, and then "Stock:" and its cards'
_STAIRS = [1, 2, 3, 4, 5, 6, 7]
_OPENING_ROWS = [10] * 5 + [4]  # Spider's, whose short row may be typed without lining it up


def columns_of(lines: list[TextLine], headings: list[Cell]) -> tuple[Columns, list[TextLine]]:
    """The columns, and any lines beneath them that can only be the stock."""
    width = 0 if headings else _columns_above_stock(lines)
    lines, stock = (lines[:width], lines[width:]) if width else (lines, [])
    if not headings and any(line.label is not None for line in lines):
        return _from_labels(lines), stock
    counted = _without_counters(lines)
    _check_width(counted, len(headings))
    check_cards(counted)
    rows, stock = (counted, stock) if width else _split_off_stock(counted, len(headings))
    if width or (not headings and not stock and _could_be_columns(lines)):
        if counted is not lines or not _could_be_rows(lines):
            return [line.cards for line in counted], stock
        raise InputError(
            f"lines {lines[0].number} to {lines[-1].number} could each be a column or a row: "
            'begin each column with its number ("1:"), or put the numbers above the rows'
        )
    columns = _from_rows(rows, headings)
    order = sorted(range(len(headings)), key=lambda index: heading_number(headings[index]))
    return [columns[index] for index in order] or columns, stock


def _columns_above_stock(lines: list[TextLine]) -> int:
    """How many lines are columns, if the others are just the last deals of their game; or 0."""
    for game in GAMES.values():
        deals, rest = [min(left, game.width) for left in game.stock_sizes], lines[game.width :]
        fits = rest and [len(line.cards) for line in rest] == deals[-len(rest) - 1 : -1]
        if not fits or any(line.label is not None for line in rest):
            continue
        is_marked = len(lines) == 13 and any(c.face_down for line in lines for c in line.cards)
        gaps = [below.number - above.number for above, below in pairwise(lines)]
        is_apart = lines[0].label is not None or gaps[game.width - 1] > gaps[0]
        rows, deals_below = _split_off_stock(lines, 0)
        are_rows = len(rows) != game.width if deals_below else _row_width(rows) in WIDTHS
        if are_rows and not is_apart:
            return 0
        if len(lines) in WIDTHS and not (is_marked or is_apart):
            raise InputError(f"line {rest[0].number} could be a column or the stock: {_LABEL_BOTH}")
        return game.width
    return 0


def _from_labels(lines: list[TextLine]) -> Columns:
    """A line without a label goes on with the column before it."""
    check_cards(lines)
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
    if sizes[-1] in (52, 104):
        raise InputError(f"line {rows[-1].number} is a whole pack, not yet dealt: {_LABEL_BOTH}")
    if sizes[-1] in (20, 30, 40, 50) and (len(rows) == 11 or (width == 10 and rise > 4)):
        raise InputError(
            f"line {rows[-1].number} looks like the stock, but does not say in which order it is "
            'dealt: write "Stock:" and then its cards, the first to be dealt first'
        )
    is_table = width in WIDTHS and sizes[0] == width and sizes[:rise].count(width) > 2
    return (rows[:rise], rows[rise:]) if is_table and {*sizes[rise:]} == {width} else (rows, [])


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
    for row in (row for row in rows if len(row.cells) > width > 0):
        raise InputError(
            f"line {row.number} has {len(row.cells)} cards for {width} columns: "
            'a stock goes beneath the table, after "Stock:", and a note after "#"'
        )


def _places(row: TextLine, bands: list[Span], rows: list[TextLine]) -> list[int]:
    """The column of each cell of a row."""
    if len(row.cells) == len(bands):
        return list(range(len(bands)))
    if all(left[1] <= right[0] for left, right in pairwise(bands)):
        spans = (cell.span for cell in row.cells)
        hits = ([i for i, b in enumerate(bands) if b[0] < s[1] and s[0] < b[1]] for s in spans)
        places = [hit[0] for hit in hits if len(hit) == 1]
        if len(set(places)) == len(row.cells) and row.fields == rows[0].fields:
            return places
    if [len(other.cells) for other in rows] == _OPENING_ROWS and row.cells[0].span[0] < bands[0][1]:
        return list(range(len(row.cells)))
    raise InputError(
        f"line {row.number}: cannot tell in which columns its {len(row.cells)} cards stand: "
        'line them up under the others, or write "-" for each gap'
    )
