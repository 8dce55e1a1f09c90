"""Tables that a person typed, and those that `deal` prints. `docs/files.md` has the forms."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import dropwhile, islice, takewhile

from solver.formats.card_names import normalised, suit_named, with_suit
from solver.formats.loaded import Loaded, Settings, assemble, game_of
from solver.formats.typed.face_down import hidden_counts
from solver.formats.typed.layout import Columns, columns_of
from solver.formats.typed.text_lines import Cell, TextLine, check_cards, split_lines
from solver.game.cards import UNKNOWN, Card
from solver.game.errors import InputError, plural
from solver.game.games import GAMES, Game, game_named, usual_game

_MOST_WORDS = 20_000
_LONGEST_LINE = 5000
_RULE_PHRASES = {
    "suits": r"(\d{1,9})[ -]suits?|suits\W+(\d{1,9})",
    "removal": r"([\w-]+) removal|removal[ :=]+([\w-]+)",
    "dealing": r"(\w+) dealing|dealing[ :=]+(\w+)",
    "face_up": r"(face)[ -](up)",
}
# How Cobweb begins a table. Its first release had no "Game:" line, and did not say "face up".
_PRINTED = re.compile(
    r"Title: .*\s+(Game: .*\s+)?Rules: \d suits?, [\w-]+ removal, \w+ dealing(, face up)?\s+"
    r"(Removed: .*\s+)?1 +2 +3 "
)


def read(text: str, flags: Settings) -> Loaded:
    words = len(re.findall(r"\w+|[^\w\s,;]", text))
    if words > _MOST_WORDS or max(map(len, text.splitlines()), default=0) > _LONGEST_LINE:
        raise InputError("far too much text for a table of 104 cards")
    # 1. Find the cells of each column and of the stock.
    lines = split_lines(text)
    table, stock_lines = _sections(lines)
    headings, table, title = _trimmed(table)
    columns, bare_stock = columns_of(table, headings)
    stock = [cell for line in bare_stock + stock_lines for cell in _stock(line)]
    # 2. Work out the game, and which cards lie face down.
    stated, printed = _stated(lines), _PRINTED.match(normalised(text).lstrip())
    game = GAMES[game_of(stated, flags) or usual_game(len(columns), len(stock))]
    if stock and len(columns) == game.width:
        _check_stock(len(stock), game, stock[0].line)
    first_release = bool(printed and not printed[1])
    face_up = stated.face_up or flags.face_up or first_release
    hidden, doubt = hidden_counts(columns, len(stock), game, face_up)
    # 3. Check the cards, and say what the text left to us.
    loaded = _assembled(columns, hidden, stock, stated, flags, _removed(lines))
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
    return replace(
        loaded, title=_value(lines, "title") or title, assumptions=tuple(filter(None, doubts))
    )


def _assembled(
    columns: Columns,
    hidden: list[int],
    stock: list[Cell],
    stated: Settings,
    flags: Settings,
    removed: list[str] | None,
) -> Loaded:
    cells = [cell for pile in (*columns, stock) for cell in pile]
    cards = with_suit([(cell.name or "", f"line {cell.line}") for cell in cells])

    def locate(card: Card) -> str:
        numbers = sorted({cell.line for cell, c in zip(cells, cards, strict=True) if c == card})
        return f"line{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"

    rest = iter(cards)
    piles = [list(islice(rest, len(column))) for column in columns]
    return assemble(piles, hidden, list(rest), stated, flags, removed, locate)


def _sections(lines: list[TextLine]) -> tuple[list[TextLine], list[TextLine]]:
    """The table's lines and the stock's. Once the table is given, the stock may run on."""
    table: list[TextLine] = []
    stock: list[TextLine] = []
    in_stock = False
    for line in lines:
        if line.keyword == "stock":
            is_title = re.fullmatch(r"(?i)\W*deal \d[\s,;]*", line.text)
            in_stock = any(not other.is_prose for other in table) or not (line.cards or is_title)
            stock += [line] * (not line.is_prose or _stock_count(line) is not None)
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


def _stock_count(line: TextLine) -> int | None:
    words = " ".join(cell.text for cell in line.cards).lower()
    match = re.fullmatch(r"(\d{1,3})( cards?| unknown)?( left)?", words)
    return int(match[1]) if match and line.keyword == "stock" else None


def _stock(line: TextLine) -> list[Cell]:
    """The line "Stock: 30" stands for thirty unknown cards."""
    if (count := _stock_count(line)) is not None:
        return [line.cards[0]._replace(name=UNKNOWN)] * count
    check_cards([line])
    return line.cards


def _check_stock(cards: int, game: Game, number: int) -> None:
    if game.stock and cards not in game.stock_sizes:
        sizes = ", ".join(map(str, game.stock_sizes))
        raise InputError(
            f"line {number}: the stock has {plural(cards, 'card')}, but {game.title}'s holds one "
            f'of {sizes}; a number after "Stock:" counts cards, not deals'
        )


def _telling_end(columns: Columns) -> str | None:
    """A last card by which a reader can see which way round the columns were taken."""
    ends = (f"{c[-1].text} in column {n}" for n, c in enumerate(columns, 1) if len(c) > 1)
    return next(ends, None)


def _value(lines: list[TextLine], keyword: str) -> str | None:
    texts = (
        re.split("[:=,;\t]", line.text, maxsplit=1) for line in lines if line.keyword == keyword
    )
    return next((parts[-1].strip(" \t,;") for parts in texts if len(parts) > 1), None)


def _stated(lines: list[TextLine]) -> Settings:
    said: dict[str, str] = {}
    for line in (line for line in lines if line.keyword == "rules"):
        found = {n: re.search(phrase, line.text.lower()) for n, phrase in _RULE_PHRASES.items()}
        values = {name: match[1] or match[2] for name, match in found.items() if match}
        if not values:
            raise InputError(f'line {line.number}: write rules as "2 suits, manual removal"')
        said |= values
    game = None
    with suppress(InputError):  # "Game: 1234" is only a title
        game = game_named(_value(lines, "game"))
    suits = int(said["suits"]) if "suits" in said else None
    return Settings(suits, said.get("removal"), said.get("dealing"), game, "face_up" in said)


def _removed(lines: list[TextLine]) -> list[str] | None:
    marked = [line for line in lines if line.keyword == "removed"]
    cells = [cell for line in marked for cell in line.cards if cell.text.lower() != "none"]
    return [suit_named(cell.text, f"line {cell.line}") for cell in cells] if marked else None
