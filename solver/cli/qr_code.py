"""A QR code in a terminal. It sets both colours, so that it is dark on light under any theme."""

from itertools import zip_longest

import click


def qr_code(text: str, encoding: str) -> str:
    import segno

    rows = [[*row] for row in segno.make(text, micro=False).matrix_iter(border=2)]
    if len("▀▄█".encode(encoding, "ignore")) < 3:
        squares = [click.style("  ", bg=colour) for colour in ("bright_white", "black")]
        return "\n".join("".join(squares[dark] for dark in row) for row in rows)
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
    lines = ("".join(" ▀▄█"[a + 2 * b] for a, b in zip(*pair, strict=True)) for pair in pairs)
    return "\n".join(click.style(line, fg="black", bg="bright_white") for line in lines)
