"""Whether a position could be one of its game: the right shape, and cards that make up the deck."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from solver.game.cards import (
    RANK,
    RUN_LENGTH,
    SYMBOLS,
    UNKNOWN,
    Card,
    face,
    shown_as,
    whole_run,
)
from solver.game.errors import InputError, in_words, plural
from solver.game.games import GAMES, WIDTHS, WIDTHS_IN_WORDS
from solver.game.position import Position, cards_of, check_form, has_unknown

_MOST_SLIPS = 6  # more wrong cards than this may be a wrong stock instead

Locator = Callable[[Card], str]


def checked(position: Position) -> Position:
    """The position as the engine may see it: legal, wholly known and settled."""
    check_shape(position)
    if has_unknown(position):
        raise InputError("the position has unknown cards, so it has no single verdict: try hint")
    unseen_cards(position)
    return position.play()


def check_shape(position: Position) -> None:
    """Raises unless the game has these columns, face-down cards and stock."""
    check_form(position)
    game, width, stock = GAMES[position.game], len(position.columns), len(position.stock)
    if width not in WIDTHS:
        raise InputError(f"found {width} columns: {WIDTHS_IN_WORDS}")
    if width != game.width:
        raise InputError(f"{game.title} has {game.width} columns, but found {width}")
    if not game.face_down and (stock or any(position.hidden)):
        raise InputError(f"{game.title} ({width} columns) has no stock and no face-down cards")
    if stock not in game.stock_sizes:
        sizes = ", ".join(map(str, game.stock_sizes[:-1]))
        raise InputError(
            f"the stock has {plural(stock, 'card')}, but {game.title}'s holds {sizes} or none"
        )


def unseen_cards(position: Position, locate: Locator | None = None) -> list[Card]:
    """The cards that the position's "??" stand for. Raises unless the cards make up the deck.

    `locate` says where a card, in the player's own suits, stands.
    """
    counts, pack = Counter(cards_of(position)), _pack(position.game, position.rules.suits)
    if not position.removed and counts.items() == pack.items():
        return []
    total, unknown = counts.total(), counts.pop(UNKNOWN, 0)
    copies = Counter(GAMES[position.game].runs(position.rules.suits))

    def where(card: Card) -> str:
        return locate(shown_as(card, position.shown_suits)) if locate else _places(position, card)

    def name(card: Card) -> str:
        return face(shown_as(card, position.shown_suits))

    for card in counts:
        if card[1] not in copies:
            suits = " ".join(SYMBOLS[suit] for suit in copies)
            raise InputError(f"{name(card)} ({where(card)}) is not in a deck of only {suits}")
    if unknown:
        _check_stock_fits(position)
        runs = _runs_among_unknown(counts, total, copies, position.removed)
    else:
        runs = {suit: _usual_count(counts, suit, copies[suit]) for suit in copies}
    deck_cards = Counter({card: runs[suit] for suit in copies for card in whole_run(suit)})
    extra, missing = counts - deck_cards, deck_cards - counts
    if extra or missing.total() != unknown:
        if extra.total() + missing.total() > _MOST_SLIPS:
            _check_stock_fits(position)
        faults = [f"{in_words(counts[c])} {name(c)} ({where(c)})" for c in extra][:3]
        faults += [_shortage(counts[c], name(c)) for c in missing if not unknown][:3]
        raise InputError("the cards do not make up the deck: " + " and ".join(faults))
    if position.removed is not None and Counter(position.removed) != copies - Counter(runs):
        raise InputError("the removed runs are not the ones that are missing from the cards")
    return sorted(missing.elements())


def removed_runs(position: Position, unseen: Iterable[Card] = ()) -> list[str]:
    """The suits of the runs that have left the table."""
    kings = Counter(card[1] for card in (*cards_of(position), *unseen) if card[0] == "K")
    return list((Counter(GAMES[position.game].runs(position.rules.suits)) - kings).elements())


@cache
def _pack(game: str, suits: int) -> Counter[Card]:
    return Counter(card for suit in GAMES[game].runs(suits) for card in whole_run(suit))


def _check_stock_fits(position: Position) -> None:
    """Blame the stock, not the cards, where another size of stock would make the count right."""
    game, stock = GAMES[position.game], len(position.stock)
    on_table = sum(map(len, position.columns))
    whole_runs = range(0, game.decks * len(RANK) + 1, RUN_LENGTH)
    fitting = [size for size in game.stock_sizes if on_table + size in whole_runs]
    if fitting and stock not in fitting:
        found = f"has {stock} cards" if stock else "is missing"
        raise InputError(
            f"the stock {found}, but the {on_table} cards on the table need a stock of {fitting[0]}"
        )


def _usual_count(counts: Counter[Card], suit: str, copies: int) -> int:
    """How many runs of a suit remain, going by most of its ranks, so that a slip stands out."""
    return min(copies, sorted(counts[card] for card in whole_run(suit))[RUN_LENGTH // 2])


def _runs_among_unknown(
    counts: Counter[Card], total: int, copies: Counter[str], removed: Sequence[str] | None
) -> dict[str, int]:
    """How many runs of each suit remain when some cards are unknown."""
    pack = copies.total() * RUN_LENGTH
    gone, odd = divmod(pack - total, RUN_LENGTH)
    if odd or gone < 0:
        raise InputError(f"found {total} cards, unknown ones included: {_miscount(total, pack)}")
    if removed is None:
        spare = {s: max(0, copies[s] - max(counts[c] for c in whole_run(s))) for s in copies}
        candidates = list(Counter(spare).elements())
        if 0 < gone < len(candidates) and len(set(candidates)) > 1:
            raise InputError(
                f"{in_words(gone)} run{'s have' if gone > 1 else ' has'} left the table and the "
                'unknown cards leave the suits open: name them under "removed"'
            )
        if gone > len(candidates):
            raise InputError(f"found {total} cards, but they are not a deck less whole runs")
        removed = candidates[:gone]
    left = {suit: copies[suit] - removed.count(suit) for suit in copies}
    if sum(left.values()) != copies.total() - gone or min(left.values()) < 0:
        raise InputError(f"the removed runs do not fit the {total} cards that remain")
    return left


def _miscount(total: int, pack: int) -> str:
    """Against the pack less whole runs, whichever is nearest."""
    missing = pack - total if total > pack else (pack - total + 6) % RUN_LENGTH - 6
    if missing < 0:
        return f"that is {in_words(-missing)} too many"
    return f'add the {in_words(missing)} missing, with "??" for a card that lies face down'


def _shortage(count: int, name: str) -> str:
    return f"{'only ' if count else ''}{in_words(count)} {name}"


def _places(position: Position, card: Card) -> str:
    numbers = [str(n) for n, column in enumerate(position.columns, 1) if card in column]
    places = [f"column{'s' if len(numbers) > 1 else ''} {', '.join(numbers)}"] if numbers else []
    return ", ".join(places + ["stock"] * (card in position.stock))
