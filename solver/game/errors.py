"""The errors that a user can cause, and the wording of values in messages."""

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class InputError(ValueError):
    """A game, seed, option, position or file that makes no sense. The message says why."""


class IllegalMoveError(ValueError):
    """A well-formed move that the rules forbid in the position at hand."""

    def __init__(self, reason: str, number: int | None = None) -> None:
        super().__init__(reason if number is None else f"move {number} is illegal: {reason}")
        self.reason = reason
        self.number = number


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def in_words(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def quoted(value: object) -> str:
    """A user's value as it should stand in a one-line message."""
    text = repr(value)
    return text if len(text) <= 40 else text[:37] + "..."
