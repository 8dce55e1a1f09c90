"""What every command is. In JSON its class is named under "do": `TakeBack` is "take-back"."""

import re
from typing import ClassVar

from solver.coach.desk import Desk

COMMANDS: dict[str, type["Command"]] = {}


class Command:
    tag: ClassVar[str]
    is_quiet: ClassVar[bool] = False  # the player did not give it, so their note and tap stand
    is_input: ClassVar[bool] = True  # or else it moves through the history of inputs

    def __init_subclass__(cls) -> None:
        cls.tag = "-".join(re.findall("[A-Z][a-z]*", cls.__name__)).lower()
        COMMANDS[cls.tag] = cls

    def obey(self, desk: Desk) -> None:
        raise NotImplementedError
