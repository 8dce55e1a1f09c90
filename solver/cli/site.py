"""`cobweb site`."""

from importlib.util import find_spec
from pathlib import Path

import click

from solver.cli import options
from solver.cli.output import say
from solver.game.errors import InputError


@click.command("site")
@click.argument("folder", type=options.PATH)
def command(folder: Path) -> None:
    """Write all of Cobweb as a static site, which runs in a browser with nothing to install.

    It needs the "site" extra and Node.js, and fetches Python for the browser through pip and npm.
    """
    if not all(map(find_spec, ("PIL", "pip", "ziglang"))):
        raise InputError('building the site needs a linker: install the "site" extra')
    from solver.formats.files import as_path
    from solver.site.writing import write_site

    write_site(folder := as_path(folder))
    say(f"Wrote {folder}. To open it here: python -m http.server --bind 127.0.0.1 -d {folder}")
