"""What to ask next. No client decides any of it."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from solver.coach.commands.beginning import Adopt, Open, Show, Unwatch, Watch
from solver.coach.commands.editing import Edit
from solver.coach.commands.handing import MakeLink, Replay, SaveFile
from solver.coach.commands.playing import Oops, Recover, Redo
from solver.coach.commands.reviewing import Review, can_be_reviewed
from solver.coach.desk import Desk
from solver.coach.outlook import table_to_survey
from solver.coach.prompt import Choice, Prompt
from solver.coach.screens import beginning, editing, goals, playing, reviewing
from solver.coach.wording import title_of
from solver.formats.json.coach_file import sitting_of
from solver.game.errors import plural

Screen = Callable[[Desk], Prompt]

_ASKED_FOR = beginning.SCREENS | {"goal": goals.goal}


def prompt_of(desk: Desk) -> Prompt:
    prompt = screen_for(desk)(desk)
    choices = (*prompt.choices, *_standing_choices(desk, prompt))
    return replace(prompt, choices=choices, note=desk.note, watch=desk.watch, handout=desk.handout)


def screen_for(desk: Desk) -> Screen:
    """The first that applies."""
    sitting, draft = desk.sitting, desk.sitting.draft
    if not desk.is_terminal:
        if desk.screen != "game":
            return _ASKED_FOR[desk.screen]
        if desk.review:
            return reviewing.review
        if draft:
            return editing.doubt if draft.doubtful and not draft.cursor else editing.editor
        if sitting.is_blank and not desk.is_typing:
            return beginning.start
        if desk.chosen is not None:
            return playing.chosen_card
        if desk.astray_from == sitting.table:
            return playing.astray
    if sitting.conflicts:
        return playing.conflict
    if sitting.asked:
        return playing.new_card
    if sitting.held:
        return playing.held
    if sitting.is_deal_unchecked and not desk.is_terminal:
        return playing.whole_deal
    if table_to_survey(sitting) and not desk.outlook:
        return playing.thinking
    if desk.wants_undo_way:
        return playing.undo_way
    if not sitting.advice:
        return playing.thinking
    if not sitting.advice.steps:
        return playing.end
    return playing.whole_advice if desk.is_terminal else playing.step


def _standing_choices(desk: Desk, prompt: Prompt) -> Iterator[Choice]:
    """Those that no question takes away."""
    kept, has_table = desk.coach.kept, prompt.board is not None
    if kept.past.size:
        yield Choice("Oops", Oops(), "bar", ("Control+z",))
    if kept.future.size:
        yield Choice("Redo", Redo(), "bar", ("Control+y", "Control+Shift+z"))
    if has_table:
        yield Choice("New game", Show("start"), "menu")
        yield Choice("Give a screenshot", Open(), "menu", needs="picture")
    if desk.watch:
        yield Choice("Stop watching", Unwatch(), "menu")
    elif has_table:
        yield Choice("Watch my app's window", Watch(), "menu", needs="window")
    if desk.seen and desk.sitting.draft:
        yield Choice("Read my app's table again", Adopt(), "aside")
    if has_table and not desk.sitting.draft and not desk.sitting.table.won:
        yield Choice("Edit the table", Edit(), "menu")
        yield Choice("Link to this table", MakeLink(), "menu")
    if prompt.table and desk.sitting.followed().played:
        yield Choice("Replay", Replay(), "menu")
    if prompt.table:
        yield Choice("Set a goal", Show("goal"), "menu")
    if prompt.table and can_be_reviewed(desk.sitting):
        yield Choice("Review my game", Review(), "aside" if prompt.topic == "end" else "menu")
    if has_table:
        yield Choice("Save to a file", SaveFile(), "menu")
    yield Choice("Open a saved game", Open(), "menu", needs="file")
    for index, other in enumerate(map(sitting_of, kept.aside)):
        where = f"{title_of(other.start)}, after {plural(len(other.played), 'move')}"
        yield Choice(f"Back to before Oops: {where}", Recover(index), "menu")
