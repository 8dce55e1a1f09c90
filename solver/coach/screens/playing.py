"""The screens of the game in hand."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from solver.coach import wording
from solver.coach.advising import can_begin_again
from solver.coach.commands import playing as commands
from solver.coach.commands.beginning import Adopt, Open, Show, Unwatch
from solver.coach.desk import Desk
from solver.coach.outlook import headline_of
from solver.coach.prompt import Board, Choice, Keypad, Prompt, Setting
from solver.coach.screens.boards import game_board, moves_of_chosen, still_board
from solver.coach.screens.settings import setting
from solver.game.cards import RUN_LENGTH, SUITS, shown_as
from solver.game.errors import InputError, plural
from solver.game.goal import WIN
from solver.game.moves import Deal, Remove
from solver.game.position import has_unknown
from solver.game.result import UNDECIDED, WINNABLE
from solver.game.sitting import Sitting

_LONGER_SECONDS = 30
_ONWARD = "ArrowRight", "Enter", " "
_SCREENSHOT = Choice("Screenshot", Open(), needs="picture")


def thinking(desk: Desk) -> Prompt:
    """Its choice is for a player who has stopped the search."""
    choices = (Choice("Think on", think := commands.Think(), "main"),)
    return _of_game(desk, Prompt("thinking", "Thinking…", "", choices, next=think))


def undo_way(desk: Desk) -> Prompt:
    choices = tuple(replace(option, rank="answer") for option in _undoing(desk).options)
    return _with_headline(desk, Prompt("undo", "What can your app undo?", "", choices))


def step(desk: Desk) -> Prompt:
    """The first of the advice. For undoing it shows the table to stop at."""
    sitting, advice = desk.sitting, desk.sitting.advice
    assert advice
    choices = [Choice("Done", commands.Follow(1), "main", _ONWARD), *_own_steps(desk)]
    if advice.undo:
        choices.append(Choice("My app cannot", commands.SetUndo("none")))
        question, board = wording.undo_text(advice).capitalize(), still_board(sitting.followed(1))
        prompt = Prompt("step", question, "Your table will then be this one.", (*choices,))
        return _with_headline(desk, prompt, board)
    aim = "to win" if sitting.goal == WIN else "to the goal"
    goal = aim if advice.verdict == WINNABLE else "to the next new card"
    help_ = wording.reason_text(sitting) or f"{plural(advice.steps, 'step')} {goal}."
    prompt = Prompt("step", wording.step_text(sitting.table, advice.moves[0]), help_, (*choices,))
    return _with_headline(desk, prompt, game_board(desk, advice.moves[0]))


def whole_advice(desk: Desk) -> Prompt:
    """All of its steps, and then the question that follows them."""
    sitting, advice = desk.sitting, desk.sitting.advice
    assert advice
    if (after := sitting.followed().deduced()).asked:
        prompt = _about_cards(desk, after)
    elif advice.verdict == WINNABLE:
        done = Choice("Done", commands.Follow(), "main", _ONWARD)
        prompt = Prompt("step", "Press Enter when done.", "", (done, *_own_steps(desk)))
    else:
        prompt = Prompt("step", "", next=commands.GoOn())
    undone = sitting.followed(int(bool(advice.undo))).table
    prompt = replace(prompt, help=wording.reason_text(sitting), undone=undone)
    return _with_headline(desk, prompt)


def end(desk: Desk) -> Prompt:
    sitting, new = desk.sitting, Choice("New game", Show("start"), "main")
    if sitting.is_done:
        return _with_headline(desk, Prompt("end", "", "", (new, *_own_steps(desk))))
    help_ = "If a card is wrong, " + ("fix it." if desk.is_terminal else "tap it to correct it.")
    if sitting.advice and sitting.advice.verdict == UNDECIDED:
        question = "The coach finds no way on, and no proof that there is none."
        longer = Choice("Search longer", commands.Think(_LONGER_SECONDS), "main")
        help_ = f"Try a longer --timeout. {help_}" if desk.is_terminal else help_
        return _with_headline(desk, Prompt("end", question, help_, (longer, *_own_steps(desk))))
    choices = [new, *_own_steps(desk)]
    if sitting.goal == WIN and not has_unknown(sitting.start):
        choices.append(Choice("Most runs", commands.PlayForRuns()))
    return _with_headline(desk, Prompt("end", "", help_, (*choices,)))


def new_card(desk: Desk) -> Prompt:
    return _of_game(desk, _about_cards(desk, desk.sitting))


def whole_deal(desk: Desk) -> Prompt:
    """A slip in the stock is cheap to mend now, and dear once the deal has been undone."""
    sitting = desk.sitting
    dealt, faces = sitting.just_dealt, wording.faces_of(sitting)
    row = dealt if len(dealt) < RUN_LENGTH else []
    choices = (
        *(Choice(faces[number], commands.Choose(number, True), "card") for number in row),
        Choice("They are right", commands.AcceptDeal(), "main", _ONWARD),
    )
    prompt = Prompt("deal", "Are these your cards, from the left?", "Tap a wrong one.", choices)
    return _of_game(desk, prompt, game_board(desk, marked=row))


def chosen_card(desk: Desk) -> Prompt:
    sitting, number = desk.sitting, desk.chosen
    assert number is not None
    name, keypad = wording.faces_of(sitting)[number], _keypad(sitting, number)
    keep = Choice(f"Keep {name}", commands.Choose(), keys=("Escape",))
    if not moves_of_chosen(desk):
        question = f"Which is the card {sitting.places.place_of(number)}?"
        return _of_game(desk, Prompt("chosen", question, "", (keep,), keypad))
    other = Choice("It is another card", commands.Choose(number, rename=True))
    choices, keypad = (replace(keep, label="Nowhere"), other), replace(keypad, is_shown=False)
    question = f"Where did you move the {name}?"
    return _of_game(desk, Prompt("chosen", question, "Tap the column.", choices, keypad))


def conflict(desk: Desk) -> Prompt:
    """The copies in sight are checked first. The others are then asked for again, one by one."""
    sitting = desk.sitting
    card, name = (
        sitting.cards[sitting.conflicts[0]],
        wording.faces_of(sitting)[sitting.conflicts[0]],
    )
    unseen = sitting.copies_out_of_sight(card)
    recheck = commands.Recheck(shown_as(card, sitting.start.shown_suits))
    if desk.is_terminal:
        again = f' "recheck {name}" asks again for those out of sight.' * bool(unseen)
        question = f"Now {wording.conflict_text(sitting)} with fix, or say oops.{again}"
        return _of_game(desk, Prompt("conflict", question))
    if set(sitting.copies_of(card)).isdisjoint(sitting.places.face_up()) and unseen:
        help_, label = "The slip is out of sight.", "Lead me to it"
    else:
        help_ = "Tap the marked card that is wrong."
        help_ += " If none is, the slip is out of sight, and the coach leads you to it." * bool(
            unseen
        )
        label = "The marked cards are right"
    choices = (Choice(label, recheck, "main"),) * bool(unseen)
    return _of_game(desk, Prompt("conflict", f"There is a {name} too many", help_, choices))


def held(desk: Desk) -> Prompt:
    moves = plural(len(desk.sitting.held), "move")
    question = f"With these cards, the last {moves} cannot have been made."
    help_ = "Correct a card to bring them back, or undo until your table is this one."
    if desk.is_terminal:
        question, help_ = f"{question} {help_} Press Enter when it is.", ""
    done = Choice("My table is this one", commands.Follow(0), "main", _ONWARD)
    return _of_game(desk, Prompt("held", question, help_, (done, _undid_one())))


def astray(desk: Desk) -> Prompt:
    choices = (
        Choice("Go on from my app's table", Adopt(), "main"),
        Choice("Stop watching", Unwatch()),
    )
    help_ = "Undo until it shows this one, or go on from yours."
    return _of_game(desk, Prompt("astray", "Your app shows another table", help_, choices))


def peeking(desk: Desk) -> Setting:
    options = {False: "Hidden", True: "Shown"}
    return setting("Known face-down cards", options, desk.peeks, commands.Peek)


def _about_cards(desk: Desk, sitting: Sitting) -> Prompt:
    """A dealt card that finished its run has left with it, so that is asked first."""
    places, first = sitting.places, sitting.asked[0]
    columns = {n: i for i, column in enumerate(places.columns, 1) for n in column}
    for number in (n for n in sitting.may_have_left if n not in desk.stayed):
        yes = Choice("Yes", commands.SayRunLeft(number, True), "answer", ("y",))
        no = Choice("No", commands.SayRunLeft(number, False), "answer", ("n",))
        return Prompt(
            "run", f"Did the deal finish the run in column {columns[number]}?", "", (yes, no)
        )
    listed = list(dict.fromkeys(str(columns[number]) for number in sitting.asked))
    if desk.is_terminal:
        question = f"What turned up in column{'s' * (len(listed) > 1)} {', '.join(listed)}?"
        if len(sitting.asked) > len(listed):
            question = f"Which cards lie from the one {places.place_of(first)}?"
        return Prompt("card", question, keypad=Keypad(commands.Name(), SUITS))
    question = f"Which card turned up in column {columns[first]}?"
    if len(sitting.asked) > len(listed) or not sitting.played:
        question = f"Which is the marked card in column {columns[first]}?"
    choices = (*[_undid_one()] * bool(sitting.played), _SCREENSHOT)
    return Prompt("card", question, "", choices, _keypad(sitting, first))


def _keypad(sitting: Sitting, number: int) -> Keypad:
    """With the suits that the game can still have."""
    suits = ""
    for suit in SUITS if sitting.start.rules.suits > 1 else "":
        with suppress(InputError):
            sitting.in_own_suits("A" + suit, number)
            suits += suit
    return Keypad(commands.Rename(number), suits)


def _undid_one() -> Choice:
    return Choice("I undid one", commands.TakeBack(), keys=("ArrowLeft",))


def _own_steps(desk: Desk) -> Iterator[Choice]:
    """What the player may have done in place of the advice."""
    sitting, advice = desk.sitting, desk.sitting.advice
    if sitting.played:
        yield _undid_one()
    for move in () if advice and advice.undo else sitting.table.legal_moves():
        if isinstance(move, Deal) and not (advice and advice.moves[:1] == (move,)):
            yield Choice("I dealt", commands.Play((move,)))
        elif isinstance(move, Remove):
            yield Choice(f"I took the run off column {move.column}", commands.Play((move,)), "menu")
    is_winning = advice and advice.verdict == WINNABLE and advice.undo < len(sitting.played)
    if is_winning and can_begin_again(sitting):
        yield Choice("Restart for a short line", commands.Restart(), "menu")


def _undoing(desk: Desk) -> Setting:
    sitting, ways = desk.sitting, wording.UNDO_WAYS.items()
    now = next(name for name, (undo, _) in ways if undo == sitting.undo)
    options = {name: words for name, (_, words) in ways}
    return setting("My app undoes", options, not sitting.is_undo_assumed and now, commands.SetUndo)


def _with_headline(desk: Desk, prompt: Prompt, board: Board | None = None) -> Prompt:
    headline = headline_of(desk.sitting, desk.outlook)
    return _of_game(desk, replace(prompt, headline=headline, advice=desk.sitting.advice), board)


def _of_game(desk: Desk, prompt: Prompt, board: Board | None = None) -> Prompt:
    return replace(
        prompt,
        title=wording.title_of(desk.sitting.start),
        table=desk.sitting.table,
        board=board or game_board(desk),
        settings=(_undoing(desk), peeking(desk)),
    )
