"""The screens for a table that is not yet the game: its doubts one by one, and the editor."""

from collections.abc import Iterator
from dataclasses import replace

from solver.coach import drafts
from solver.coach.commands.editing import (
    AddFaceDown,
    Arrange,
    Confirm,
    Discard,
    Erase,
    Insert,
    Point,
    Put,
    Solve,
)
from solver.coach.desk import Desk
from solver.coach.faults import fault_of, fitting_stock
from solver.coach.prompt import Choice, Keypad, Prompt, Setting
from solver.coach.recalling import recalled
from solver.coach.screens.boards import draft_board, piece_of
from solver.coach.screens.playing import peeking
from solver.coach.screens.settings import DEALINGS, GAME_NAMES, REMOVALS, SUIT_COUNTS, setting
from solver.coach.wording import sentence, table_summary, title_of
from solver.game.cards import SUITS, SYMBOLS, UNKNOWN, face
from solver.game.doubts import WHOLE_TABLE, Draft, Spot, to_check
from solver.game.errors import plural
from solver.game.games import GAMES
from solver.game.position import cards_of

_MOST_NAMES = 3  # that are offered for a card, its own included
_OVERVIEW = Point(WHOLE_TABLE)


def doubt(desk: Desk) -> Prompt:
    draft = desk.draft
    spots = to_check(draft)
    ask = _card_doubt if spots[0][1] else _count_doubt if spots[0][0] else _table_doubt
    prompt = ask(draft, spots[0])
    left = "The last check." if len(spots) == 1 else f"{len(spots)} checks to go."
    choices = (*prompt.choices, Choice("See the whole table", _OVERVIEW))
    prompt = replace(prompt, help=f"{prompt.help} {left}".strip(), choices=choices)
    return _with_table(desk, prompt, spots[0], is_enlarged=True)


def editor(desk: Desk) -> Prompt:
    draft = desk.draft
    column, card = spot = draft.cursor or WHOLE_TABLE
    prompt = _card(draft, spot) if card else _column_end(draft, column) if column else _whole(desk)
    return _with_table(desk, prompt, spot, is_enlarged=bool(card))


def _card_doubt(draft: Draft, spot: Spot) -> Prompt:
    own = drafts.piles_of(draft)[spot[0] - 1][spot[1] - 1]
    others = draft.likely.get(spot, ())[1:_MOST_NAMES]
    choices = (
        Choice(f"{face(own)} is right", Confirm(spot), "main", ("Enter",)),
        *(Choice(face(name), Put(spot, name), "answer") for name in others),
        Choice("Another card", Point(spot), "answer"),
    )
    question = f"Which is the marked card in column {spot[0]}?"
    return Prompt("doubt", question, "", choices, replace(_keypad(draft, spot), is_shown=False))


def _count_doubt(draft: Draft, spot: Spot) -> Prompt:
    column = spot[0]
    cards, hidden = len(draft.position.columns[column - 1]), draft.position.hidden[column - 1]
    has_backs = GAMES[draft.position.game].face_down
    counts = f"{hidden} face down and {cards - hidden} face up" if hidden else plural(cards, "card")
    choices = [Choice("That is right", Confirm(spot), "main", ("Enter",))]
    if has_backs and drafts.has_room(draft):
        choices.append(Choice(f"{hidden + 1} face down", AddFaceDown(column), "answer"))
    if hidden:
        choices.append(Choice(f"{hidden - 1} face down", Erase((column, 1)), "answer"))
    choices.append(Choice("Change the column", Point(spot), "answer"))
    return Prompt("doubt", f"Does column {column} have {counts}?", "", tuple(choices))


def _table_doubt(draft: Draft, spot: Spot) -> Prompt:
    choices = (Choice("That is right", Confirm(spot), "main", ("Enter",)),)
    facts = " ".join(sentence(f"assuming that {fact}") for fact in draft.assumed)
    question = f"Is this {table_summary(draft.position)}?"
    advice = " If not, change it in the menu." * ("; if not" not in facts)
    return Prompt("doubt", question, (facts + advice).strip(), choices)


def _card(draft: Draft, spot: Spot) -> Prompt:
    column, own = spot[0], drafts.piles_of(draft)[spot[0] - 1][spot[1] - 1]
    is_in_stock = column > len(draft.position.columns)
    back = Point(None) if spot in draft.doubtful else _OVERVIEW
    choices = [Choice("Keep it" if own == UNKNOWN else f"Keep {face(own)}", back, keys=("Escape",))]
    if not is_in_stock:
        choices.append(Choice("Erase", Erase(spot), keys=("Backspace", "Delete")))
    if not is_in_stock and drafts.has_room(draft):
        choices.append(Choice("Insert above", Insert(spot), keys=("Insert",)))
    where = "the stock" if is_in_stock else f"column {column}"
    question = f"Which is the marked card in {where}?"
    return Prompt("editor", question, "", tuple(choices), _keypad(draft, spot))


def _column_end(draft: Draft, column: int) -> Prompt:
    own, spot, choices = draft.position, (column, 0), []
    has_room, is_last = drafts.has_room(draft), column == len(own.columns)
    if GAMES[own.game].face_down and has_room:
        choices.append(Choice("Face down", AddFaceDown(column), keys=("-",)))
    if own.columns[column - 1]:
        choices.append(Choice("Erase", Erase(spot), keys=("Backspace", "Delete")))
    if not is_last:
        choices.append(Choice("Next column", Point((column + 1, 0)), keys=("Enter",)))
    choices.append(Choice("Finish", _OVERVIEW, keys=("Escape", *["Enter"] * is_last)))
    keypad = _keypad(draft, spot) if has_room else None
    return Prompt(
        "editor", f"Add the cards of column {column}, from the top", "", (*choices,), keypad
    )


def _whole(desk: Desk) -> Prompt:
    draft, leave = desk.draft, Choice("Discard this table", Discard())
    if fault := fault_of(draft):
        help_ = sentence(draft.refusal) if draft.refusal else ""
        return Prompt("editor", fault, help_, (*_mends(draft), leave))
    help_ = sentence(draft.refusal) if draft.refusal else "Tap a card to change it."
    checks = [Choice("Check the doubts", Point(None))] * bool(draft.doubtful)
    if (whole := recalled(draft, desk.sitting)) and not fault_of(whole):
        unknown = [[*cards_of(own.position)].count(UNKNOWN) for own in (draft, whole)]
        kept = plural(unknown[0] - unknown[1], "hidden card")
        choices = (
            Choice("Yes, go on from here", Solve(same_game=True), "main"),
            Choice("No, another deal", Solve(), "answer"),
        )
        help_ = f"Then the coach keeps the {kept} that it knows. {help_}"
        return Prompt(
            "editor", "Is this the same deal as before?", help_, (*choices, *checks, leave)
        )
    help_ = f"It takes the place of the game in hand. {help_}" if desk.is_under_way else help_
    solve = Choice("Solve", Solve(), "main")
    return Prompt("editor", "Is this your table?", help_, (solve, *checks, leave))


def _mends(draft: Draft) -> Iterator[Choice]:
    if (size := fitting_stock(draft)) is not None:
        deals = plural(-(-size // len(draft.position.columns)), "deal")
        yield Choice(f"The stock has {deals} left", Arrange(stock=size), "main")
    elif empty := [n for n, column in enumerate(draft.position.columns, 1) if not column]:
        yield Choice(f"Add to column {empty[0]}", Point((empty[0], 0)))


def _keypad(draft: Draft, spot: Spot) -> Keypad:
    return Keypad(Put(spot), SUITS if draft.position.rules.suits > 1 else "")


def _with_table(desk: Desk, prompt: Prompt, spot: Spot, is_enlarged: bool) -> Prompt:
    return replace(
        prompt,
        title=title_of(desk.draft.position),
        board=draft_board(desk.draft, spot, desk.peeks),
        piece=piece_of(desk, spot, is_enlarged),
        settings=(*_settings(desk.draft), peeking(desk)),
    )


def _settings(draft: Draft) -> Iterator[Setting]:
    own, game = draft.position, GAMES[draft.position.game]
    yield setting("Game", GAME_NAMES, own.game, lambda name: Arrange(game=name))
    yield setting("Suits", SUIT_COUNTS, own.rules.suits, lambda count: Arrange(suits=count))
    if game.stock or own.stock:
        sizes = {size: str(deals) for deals, size in enumerate(sorted(game.stock_sizes))}
        yield setting("Deals left", sizes, len(own.stock), lambda size: Arrange(stock=size))
        yield setting("My app deals", DEALINGS, own.rules.dealing, lambda way: Arrange(dealing=way))
    yield setting("A run leaves", REMOVALS, own.rules.removal, lambda way: Arrange(removal=way))
    removed = "".join(own.removed or ())
    most = game.runs(own.rules.suits).count("S")
    for suit in SUITS:
        others = removed.replace(suit, "")
        counts = {others + suit * n: str(n) for n in range(most + 1) if len(others) + n <= 8}
        now = others + suit * removed.count(suit)
        yield setting(f"Finished {SYMBOLS[suit]} runs", counts, now, _with_removed)


def _with_removed(suits: str) -> Arrange:
    return Arrange(removed=" ".join(suits))
