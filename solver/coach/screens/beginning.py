"""The screens before a game."""

from solver.coach.commands.beginning import (
    DealNumber,
    Open,
    Paste,
    Pick,
    Show,
    TryExample,
    TypeOpening,
    TypeTable,
    Watch,
)
from solver.coach.desk import Desk
from solver.coach.prompt import Choice, Field, Prompt, Setting
from solver.coach.screens.settings import DEALINGS, GAME_NAMES, SUIT_COUNTS, setting
from solver.game.games import SPIDER
from solver.game.rules import Rules

_APPS = {"standard": "Cobweb", "pysol": "PySolFC", "kpat": "KPatience", "windows": "Windows XP"}
_BACK = Choice("Back", Show("start"), keys=("Escape",))


def start(desk: Desk) -> Prompt:
    choices = [
        Choice("Choose a screenshot", Open(), "main", needs="picture"),
        *[Choice("Watch my app", Watch(), "answer", needs="window")] * (not desk.watch),
        Choice("Type the cards", Show("typing"), "answer"),
        Choice("Try an example", TryExample(), "answer"),
        Choice("Deal by number", Show("number"), "answer"),
    ]
    if desk.sitting.draft or not desk.sitting.is_blank:
        choices.append(Choice("Back to my game", Show("game"), keys=("Escape",)))
    help_ = (
        "Show Cobweb your game of Spider or Mrs. Mop. It tells you whether you can win, "
        "and then what to play, move by move."
    )
    return Prompt("start", "Can my game still be won?", help_, tuple(choices))


def typing(desk: Desk) -> Prompt:
    choices = (
        Choice("A fresh deal", TypeOpening(), "answer"),
        Choice("A game under way", TypeTable(), "answer"),
        _BACK,
    )
    pasted = Field("Or paste a table as text", Choice("Use this text", Paste()), is_long=True)
    question = "What will you type?"
    return Prompt("typing", question, "", choices, fields=(pasted,), settings=_picks(desk))


def number(desk: Desk) -> Prompt:
    app = setting("Numbered by", _APPS, desk.numbering, lambda own: Pick(numbering=own), False)
    field = Field("Number of the deal", Choice("Solve it", DealNumber(), "main"))
    question, help_ = "Which deal is it?", "With its number, every card is known at once."
    return Prompt("number", question, help_, (_BACK,), None, (field,), (app, *_picks(desk)))


SCREENS = {"start": start, "typing": typing, "number": number}


def _picks(desk: Desk) -> tuple[Setting, ...]:
    game, rules = desk.picked.game or SPIDER, desk.picked.applied_to(Rules())
    return (
        setting("Game", GAME_NAMES, game, lambda own: Pick(game=own), False),
        setting("Suits", SUIT_COUNTS, rules.suits, lambda own: Pick(suits=own), False),
        setting("My app deals", DEALINGS, rules.dealing, lambda own: Pick(dealing=own)),
    )
