"""Tables that a person typed, and those that `deal` prints. `docs/files.md` has the forms."""

import re
from dataclasses import replace
from itertools import dropwhile, islice, takewhile

from solver.formats.card_names import check_alphabet, normalised, with_suit
from solver.formats.loaded import Loaded, Settings, assemble, game_of, stock_for
from solver.formats.typed import statements
from solver.formats.typed.face_down import hidden_counts
from solver.formats.typed.layout import Columns, columns_of
from solver.formats.typed.text_lines import DASHES, Cell, TextLine, split_lines
from solver.game.cards import UNKNOWN, Card
from solver.game.errors import InputError
from solver.game.games import GAMES, usual_game

_MOST_WORDS = 20_000
_LONGEST_LINE = 5000
_XSPIDER = re.compile(r"\S{50,}( \S*/\S*){10}\s+\.\s")
# How Cobweb begins a table. Its first release had no "Game:" line, and did not say "face up".
_PRINTED = re.compile(
    r"Title: .*\s+(Game: .*\s+)?Rules: \d suits?, [\w-]+ removal, \w+ dealing(, face up)?\s+"
    r"(Removed: .*\s+)?1 +2 +3 "
)


def read(text: str, flags: Settings) -> Loaded:
    words = len(re.findall(r"\w+|[^\w\s,;]", text))
    if words > _MOST_WORDS or max(map(len, text.splitlines()), default=0) > _LONGEST_LINE:
        raise InputError("far too much text for a table of 104 cards")
    if _XSPIDER.match(text):
        raise InputError("the first two lines of an xspider save are not read: delete them")
    lines = split_lines(text)
    try:
        return _read(text, lines, flags)
    except InputError as error:  # the dashes are no gaps, so they may be face-down cards
        try:
            return _read(text, list(map(_with_dashes_unseen, lines)), flags)
        except _UnseenEndError:
            raise error from None


class _UnseenEndError(InputError):
    """Dashes end a column, so they are gaps after all."""


def _with_dashes_unseen(line: TextLine) -> TextLine:
    cells = [cell._replace(name=UNKNOWN) if cell.text == DASHES else cell for cell in line.cells]
    return replace(line, cells=cells)


def _read(text: str, lines: list[TextLine], flags: Settings) -> Loaded:
    # 1. Find the cells of each column and of the stock.
    table, stock_lines = _sections(lines)
    headings, table, title = _trimmed(table)
    title = statements.value_of(lines, "title") or title
    stated = statements.stated_in(lines, title, flags)
    columns, bare_stock = columns_of(table, headings)
    if any(column[-1].text == DASHES for column in columns if column):
        raise _UnseenEndError
    named = game_of(stated, flags)
    stock = statements.stock_in(bare_stock + stock_lines, columns, named)
    # 2. Work out the game, and which cards lie face down.
    is_stated = bool(stock or stock_lines)
    size = len(stock) if is_stated else stock_for(sum(map(len, columns)), len(columns), named)
    game = GAMES[named or usual_game(len(columns), size)]
    if stock and len(columns) == game.width:
        statements.check_stock(size, game, stock[0].line)
    printed = _PRINTED.match(normalised(text).lstrip())
    first_release = bool(printed and not printed[1])
    face_up = stated.face_up or flags.face_up or first_release
    hidden, doubt = hidden_counts(columns, size, game, face_up)
    if not named:
        statements.check_face_down(hidden)
    # 3. Check the cards, and say what the text left to us.
    loaded = _assembled(
        columns, hidden, stock if is_stated else None, stated, flags, statements.removed_in(lines)
    )
    doubt *= GAMES[loaded.position.game].face_down
    doubts = [doubt, *loaded.assumptions]
    if first_release and game.face_down and not any(hidden) and not flags.face_up:
        doubts.append("every card is face up, as Cobweb printed it; brackets mark face-down ones")
    if not printed and (doubt or not any(hidden)) and (end := _telling_end(columns)):
        doubts.append(f"columns end in the playable card, such as {end}; if not, reverse them")
    if bare_stock:
        doubts.append(
            f"lines {bare_stock[0].number} to {bare_stock[-1].number} are the stock, dealt from "
            'the first line and from the left; to settle that, write "Stock:" before them'
        )
    return replace(loaded, title=title, assumptions=tuple(filter(None, doubts)))


def _assembled(
    columns: Columns,
    hidden: list[int],
    stock: list[Cell] | None,
    stated: Settings,
    flags: Settings,
    removed: list[str] | None,
) -> Loaded:
    cells = [cell for pile in (*columns, stock or ()) for cell in pile]
    check_alphabet([(cell.text, f"line {cell.line}") for cell in cells if len(cell.text) < 5])
    cards = with_suit([(cell.name or "", f"line {cell.line}") for cell in cells])

    def locate(card: Card) -> str:
        numbers = sorted({cell.line for cell, c in zip(cells, cards, strict=True) if c == card})
        return f"line{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"

    rest = iter(cards)
    piles = [list(islice(rest, len(column))) for column in columns]
    return assemble(
        piles, hidden, None if stock is None else list(rest), stated, flags, removed, locate
    )


def _sections(lines: list[TextLine]) -> tuple[list[TextLine], list[TextLine]]:
    """The table's lines and the stock's. Once the table is given, the stock may run on."""
    table: list[TextLine] = []
    stock: list[TextLine] = []
    in_stock = False
    for line in lines:
        if line.keyword == "stock":
            is_title = re.fullmatch(r"(?i)\W*deal \d[\s,;]*", line.text)
            in_stock = any(not other.is_prose for other in table) or not (line.cards or is_title)
            stock += [line] * (not line.is_prose or statements.stock_count(line) is not None)
        elif line.keyword is None:
            in_stock &= line.label is None and not line.headings()
            if not (in_stock and line.is_prose):
                (stock if in_stock else table).append(line)
    return table, stock


def _trimmed(lines: list[TextLine]) -> tuple[list[Cell], list[TextLine], str | None]:
    """The headings, the lines of cards without the prose around them, and the title."""
    above = list(takewhile(lambda line: line.is_prose or line.headings(), lines))
    table = list(dropwhile(lambda line: line.is_prose, reversed(lines[len(above) :])))[::-1]
    if not table:
        raise InputError("found no cards: this is not a table, a position in JSON or a saved game")
    headings = next((cells for line in above if (cells := line.headings())), [])
    title = above[0].text.strip(" \t,;") if above and not above[0].headings() else None
    return headings, table, title


def _telling_end(columns: Columns) -> str | None:
    """A last card by which a reader can see which way round the columns were taken."""
    ends = (f"{c[-1].text} in column {n}" for n, c in enumerate(columns, 1) if len(c) > 1)
    return next(ends, None)
