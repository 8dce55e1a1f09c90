"""The options in which programs differ."""

from dataclasses import dataclass

from solver.game.errors import InputError, quoted

OPTIONS: dict[str, tuple[int | str, ...]] = {
    "suits": (4, 3, 2, 1),
    "removal": ("automatic", "manual", "own-column"),
    "dealing": ("strict", "relaxed"),
}


@dataclass(frozen=True)
class Rules:
    """How many suits there are, when a finished run leaves, and when the stock may be dealt."""

    suits: int = 4
    removal: str = "automatic"
    dealing: str = "strict"

    def __post_init__(self) -> None:
        for name, allowed in OPTIONS.items():
            value = getattr(self, name)
            if type(value) is not type(allowed[0]) or value not in allowed:
                choices = ", ".join(map(str, allowed))
                raise InputError(f"{name} must be one of {choices}, not {quoted(value)}")

    def __str__(self) -> str:
        suits = "1 suit" if self.suits == 1 else f"{self.suits} suits"
        return f"{suits}, {self.removal} removal, {self.dealing} dealing"


def overridden(
    rules: Rules, suits: int | None = None, removal: str | None = None, dealing: str | None = None
) -> Rules:
    """`rules` with those options that are not None."""
    return Rules(
        rules.suits if suits is None else suits,
        rules.removal if removal is None else removal,
        rules.dealing if dealing is None else dealing,
    )
