"""The subcommands together, and the exit status that each fault gives."""

import sys
from collections import UserDict
from importlib import import_module
from typing import Any

import click

from solver.cli import INTERRUPTED
from solver.cli.output import BAD_INPUT, complain, discard, is_closed_pipe
from solver.cli.progress import showing_log
from solver.game.errors import IllegalMoveError, InputError
from solver.version import __version__

_COMMANDS = "solve deal coach hint review view verify count batch report play bank serve site build"


class _Commands(UserDict[str, Any]):
    """Each is imported from the module of its name, and only if it is used."""

    def __getitem__(self, name: str) -> Any:
        return import_module(self.data[name]).command


class _Group(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(
    cls=_Group,
    commands=_Commands({name: f"solver.cli.{name}" for name in _COMMANDS.split()}),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="cobweb")
def cobweb() -> None:
    """Solve Mrs. Mop, Spider and their relatives, and measure how often they can be won.

    GAME is mrs-mop, spider, simple-simon, spiderette or will-o-the-wisp. Try: cobweb solve spider 1
    """


def invoke(arguments: list[str]) -> int:
    """No fault of the user's gives a traceback."""
    try:
        with showing_log(), cobweb.make_context("cobweb", arguments or ["--help"]) as context:
            return cobweb.invoke(context) or 0
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        negative = isinstance(error, click.NoSuchOption) and error.option_name[1:].isdigit()
        complain("a seed cannot be negative" if negative else error.format_message())
    except (InputError, IllegalMoveError) as error:
        complain(str(error))
    except (KeyboardInterrupt, click.Abort):
        return INTERRUPTED
    except OSError as error:
        discard(sys.stdout)  # it may be what failed
        if is_closed_pipe(error):  # from click's own help; `say` lets a command finish
            return 0
        complain(str(error))
    return BAD_INPUT
