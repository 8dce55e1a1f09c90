"""`cobweb serve`."""

import os
import sys

import click

from solver.cli import collect_garbage_as_usual
from solver.service.coaching import Coaching
from solver.service.functions import METHODS
from solver.service.pipe import Pipe


@click.command("serve")
def command() -> None:
    """Answer JSON-RPC 2.0 on standard input and output, a message a line, until the input ends.

    A method is a function of the Python API, such as hint, and its params are that function's
    keywords. The method coach takes a command, and gives a prompt.
    """
    source, sink = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # No stray print can then break a reply, and no worker that is started can read a request.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(sys.stderr.fileno(), 1)
    collect_garbage_as_usual()
    Pipe(METHODS | Coaching().methods, source, sink).serve()
