"""What a typed table says besides its columns: the game, the rules, the stock and the runs gone."""

import re
from contextlib import suppress

from solver.formats.card_names import card_named, suit_named
from solver.formats.loaded import Settings, stock_for
from solver.formats.typed.layout import Columns
from solver.formats.typed.text_lines import Cell, TextLine, check_cards
from solver.game.cards import UNKNOWN
from solver.game.errors import InputError, plural, quoted
from solver.game.games import GAMES, Game, game_named

_RULE_PHRASES = {
    "suits": r"(\d{1,9})[ -]suits?|suits\W+(\d{1,9})",
    "removal": r"([\w-]+) removal|removal[ :=]+([\w-]+)",
    "dealing": r"(\w+) dealing|dealing[ :=]+(\w+)",
    "face_up": r"(face)[ -](up)",
}
# Games whose tables look like ours, but whose moves differ.
_OTHER_GAMES = re.compile(
    r"(?i)\b(scorpion|wasp|klondike|free ?cell|yukon|russian solitaire|black widow|tarantula"
    r"|baby spiderette|easthaven|forty thieves|simon jester|spider web|chinese spider|spidike)\b"
)


def value_of(lines: list[TextLine], keyword: str) -> str | None:
    texts = (
        re.split("[:=,;\t]", line.text, maxsplit=1) for line in lines if line.keyword == keyword
    )
    return next((parts[-1].strip(" \t,;") for parts in texts if len(parts) > 1), None)


def stated_in(lines: list[TextLine], title: str | None, flags: Settings) -> Settings:
    said: dict[str, str] = {}
    for line in (line for line in lines if line.keyword == "rules"):
        found = {n: re.search(phrase, line.text.lower()) for n, phrase in _RULE_PHRASES.items()}
        values = {name: match[1] or match[2] for name, match in found.items() if match}
        if not values:
            raise InputError(f'line {line.number}: write rules as "2 suits, manual removal"')
        said |= values
    suits = int(said["suits"]) if "suits" in said else None
    game = _game(value_of(lines, "game") or "", "" if flags.game else title or "")
    return Settings(suits, said.get("removal"), said.get("dealing"), game, "face_up" in said)


def removed_in(lines: list[TextLine]) -> list[str] | None:
    """A run goes by its suit, its king or its ace; or as "C-K", beside "H-0" for none."""
    marked = [line for line in lines if line.keyword == "removed"]
    cells = [cell for line in marked for cell in line.cards if cell.text.lower() != "none"]
    return [_suit(cell) for cell in cells if cell.text[1:] != "-0"] if marked else None


def stock_count(line: TextLine) -> int | None:
    words = " ".join(cell.text for cell in line.cards).lower()
    match = re.fullmatch(r"(\d{1,3})( cards?| unknown| deals?)?( left)?", words)
    return int(match[1]) if match and line.keyword == "stock" else None


def stock_in(lines: list[TextLine], columns: Columns, game: str) -> list[Cell]:
    """The line "Stock: 30" stands for thirty unknown cards. So does "Stock: 3", for three deals,
    where the table needs that many."""
    lines, width = [line for line in lines if line.cards], len(columns)
    if len(lines) == 1 and (count := stock_count(lines[0])) is not None:
        needed = stock_for(sum(map(len, columns)), width, game)
        count = needed if count == -(-needed // width) else count
        return [lines[0].cards[0]._replace(name=UNKNOWN)] * count
    _check_order(lines, width)
    return [cell for line in lines for cell in _cards(line)]


def check_stock(cards: int, game: Game, number: int) -> None:
    if game.stock and cards not in game.stock_sizes:
        found, sizes = plural(cards, "card"), ", ".join(map(str, game.stock_sizes))
        raise InputError(f"line {number}: the stock has {found}, but it can hold only {sizes}")


def check_face_down(hidden: list[int]) -> None:
    """Of a table that names no game. Seven columns are also Scorpion's and Klondike's."""
    games = [game for game in GAMES.values() if game.width == len(hidden) == 7]
    if games and not any(all(map(int.__lt__, hidden, game.heights)) for game in games):
        raise InputError(
            f"neither Spiderette nor Will o' the Wisp has face-down cards like these ({hidden}): "
            'if it is one of them, say so, as in "Game: Spiderette"'
        )


def _game(name: str, title: str) -> str | None:
    """A title may name the game too. "Game: 1234" is only a title."""
    with suppress(InputError):
        return game_named(name)
    if other := _OTHER_GAMES.search(f"{name}\n{title}"):
        cause = f"this is a table of {quoted(other[0])}, which Cobweb does not play"
        raise InputError(f"{cause}: its games are {', '.join(GAMES)}")
    with suppress(InputError):
        return game_named(title)
    return None


def _suit(cell: Cell) -> str:
    card = card_named(cell.text.replace("-", "")) or ""
    is_end = len(card) == 2 and card[0] in "KA"
    return card[1] if is_end else suit_named(cell.text, f"line {cell.line}")


def _cards(line: TextLine) -> list[Cell]:
    if (count := stock_count(line)) is not None:
        return [line.cards[0]._replace(name=UNKNOWN)] * count
    check_cards([line])
    return line.cards


def _check_order(lines: list[TextLine], width: int) -> None:
    if len(lines) == width and 1 < max(len(line.cards) for line in lines) < width:
        raise InputError(
            f"lines {lines[0].number} to {lines[-1].number}: the stock could be dealt line after "
            "line, or have one line for each column: write one deal a line, "
            f"{width} cards from column 1"
        )
    numbers = [m[1] for line in lines if (m := re.match(r"(?i)\W*deal ?(\d)", line.text))]
    if numbers != sorted(numbers):
        raise InputError(
            f"line {lines[0].number}: the deals could be made in the order of their lines, or of "
            "their numbers: write the next deal first, with the lowest number"
        )
