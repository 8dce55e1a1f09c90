"""`cobweb build`."""

import click

from solver.cli.output import say


@click.command("build")
def command() -> None:
    """Compile the search engine now, so that no later run waits.

    It is built for this processor, and for most others of its kind, on which a container may come
    to run. It prints the two files. NUMBA_CACHE_DIR chooses their folder.
    """
    from solver.engine.runtime.building.keeping import build_ahead
    from solver.engine.runtime.targets import usable_targets

    for path in build_ahead(usable_targets()):
        say(str(path))
