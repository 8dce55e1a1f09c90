"""Screenshots of real apps under Xvfb, each beside its true table in JSON, for `bench.pictures`.

Aisleriot and KPatience are Debian's, and show only decks that the training held out. For PySolFC
name folders of cardsets as the --deck, and put its checkout on PYTHONPATH.
"""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import click
from PIL import Image, ImageGrab

import solver
from solver.deals.kpat import SUIT_ORDER
from solver.game.cards import RANK, RANKS, SUITS, Card, whole_run
from solver.game.deck import removed_runs
from solver.game.games import GAMES
from solver.game.moves import Line
from solver.game.position import Position, along

_SCREENS = (1920, 1080), (1366, 768), (1600, 900), (1280, 1024)
_AISLERIOT_DECKS = "dondorf plastic tigullio neoclassical neoclassical_4_color"
_KPAT_DECKS = "svg-standard svg-dondorf svg-tigullio-international svg-ancient-egyptians"
_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"
SUIT_WORDS = dict(zip(SUITS, ("spades", "hearts", "diamonds", "clubs"), strict=True))
_LONGEST_COLUMN = 20
_PATIENCE = 60

# Runs within PySolFC, and plays a line once its deal lies there.
_PYSOL_DRIVER = """
import json, sys
moves = json.loads(sys.argv.pop())
import pysollib; sys.argv[0] = pysollib.__path__[0]
from pysollib.init import init; init()
import pysollib.app; pysollib.app.help_about = lambda *_, **__: 1
from pysollib.game import Game
from pysollib.resource import CardsetManager
CardsetManager.identify_missing_cardsets = lambda _: []
CardsetManager.getByName = lambda manager, _: manager.get(0)
usual = Game.newGame
def new_game(game, *given, **named):
    game.app.opt.animations = game.app.opt.autodrop = 0
    usual(game, *given, **named)
    for move in moves:
        if "deal" in move: game.dealCards(sound=False)
        elif "remove" in move:
            home = next(home for home in game.s.foundations if not home.cards)
            game.s.rows[move["remove"] - 1].playMoveMove(13, home, frames=0)
        else:
            source, target = (game.s.rows[move[end] - 1] for end in ("from", "to"))
            source.playMoveMove(move["count"], target, frames=0)
Game.newGame = new_game
from pysollib.main import main; main(sys.argv)
"""
# Loads Aisleriot's own game, and lays other cards on its slots.
_AISLERIOT_GAME = """
(load-compiled "{compiled}")
(define usual-game new-game)
(define (laid-game)
  (let ((size (usual-game)))
    (for-each (lambda (pile) (set-cards! (car pile) (cdr pile))) '({piles}))
    size))
(set-lambda! 'new-game laid-game)
"""

Launcher = Callable[[Path, str, Position, Line, int], list[str]]


def aisleriot(home: Path, deck: str, start: Position, moves: Line, _seed: int) -> list[str]:
    def pile(slot: int, cards: list[Card], hidden: int) -> str:
        faces = (
            f"({RANK[card]} {'CDHS'.index(card[1])} #{'ft'[height >= hidden]})"
            for height, card in enumerate(cards)
        )
        return f"({slot} {' '.join(reversed(list(faces)))})"

    table, homes = start.play(*moves), 8 if start.game == "spider" else 4
    piles = [pile(0, list(table.stock), 99)]
    piles += [pile(1 + n, ["K" + suit], 0) for n, suit in enumerate(removed_runs(table))]
    pairs = enumerate(zip(table.columns, table.hidden, strict=True), 1 + homes)
    piles += [pile(slot, list(column), hidden) for slot, (column, hidden) in pairs]
    compiled = next(Path("/usr/lib").glob(f"*/aisleriot/guile/*/{start.game}.go"))
    (home / "laid.scm").write_text(_AISLERIOT_GAME.format(compiled=compiled, piles=" ".join(piles)))
    _write(home / ".config/gnome-games/aisleriot", f"[Aisleriot Config]\nTheme={deck}.svgz\n")
    return ["/usr/games/sol", "--variation", "laid"]


def kpat(home: Path, deck: str, start: Position, moves: Line, seed: int) -> list[str]:
    """By a save whose one state has every card in its place."""
    table, order = start.play(*moves), SUIT_ORDER[start.rules.suits]
    numbers = list(enumerate([rank + suit for rank in RANKS for suit in order] * 2))

    def pile(name: str, cards: list[Card], hidden: int) -> str:
        listed = ""
        for height, card in enumerate(cards):
            numbers.remove(own := next(pair for pair in numbers if pair[1] == card))
            number = own[0] << 16 | "CDHS".index(card[1]) << 8 | RANK[card]
            words = f'suit="{SUIT_WORDS[card[1]]}" rank="{_RANK_WORDS.split()[RANK[card] - 1]}"'
            turn = "down" if height < hidden else "up"
            listed += f'<card id="{number}" {words} turn="face-{turn}"/>'
        return f'<move pile="{name}" position="0">{listed}</move>'

    dealt, runs = 5 - len(table.stock) // 10, removed_runs(table)
    pairs = enumerate(zip(table.columns, table.hidden, strict=True))
    piles = [pile(f"stack{n}", list(column), hidden) for n, (column, hidden) in pairs]
    piles += [pile(f"legs{n}", whole_run(suit)[::-1], 0) for n, suit in enumerate(runs)]
    for n in range(dealt, 5):
        piles.append(pile(f"redeals{n}", list(table.stock[10 * (n - dealt) :][:10]), 10))
    game = f'game-type="spider" game-type-options="{start.rules.suits}" deal-number="{seed}"'
    state = f'<state game-specific-state="{10 * len(runs) + dealt}" current="true">'
    _write(home / "game.kpat", f"<kpat-game {game}>{state}{''.join(piles)}</state></kpat-game>")
    index = Path(f"/usr/share/carddecks/{deck}/index.desktop")
    settings = f"Cardname={index.parent.name}\nAutodrop=false\nSolver=false"
    _write(home / ".config/kpatrc", f"[General Settings]\n{settings}\n")
    return ["dbus-run-session", "/usr/games/kpat", str(home / "game.kpat")]


def pysol(home: Path, deck: str, start: Position, moves: Line, seed: int) -> list[str]:
    (cardsets := home / ".PySolFC/cardsets").mkdir(parents=True)
    (cardsets / Path(deck).name).symlink_to(Path(deck).resolve())
    line = json.dumps([solver.to_json(move) for move in moves])
    title = GAMES[start.game].title
    options = ["--game", title, "--deal", str(seed), "--nosound", "--french-only", line]
    return [sys.executable, "-c", _PYSOL_DRIVER, *options]


class App(NamedTuple):
    launcher: Launcher
    numbering: str
    games: list[tuple[str, int]]  # with their suits
    decks: str


_SPIDERS = [("spider", 4), ("spider", 2), ("spider", 4), ("spider", 1), ("spider", 4)]
APPS = {
    "aisleriot": App(aisleriot, "standard", [*_SPIDERS, ("spiderette", 4)], _AISLERIOT_DECKS),
    "kpat": App(kpat, "kpat", _SPIDERS, _KPAT_DECKS),
    "pysol": App(pysol, "pysol", [*[("mrs-mop", 4)] * 5, ("spider", 4), ("simple-simon", 4)], ""),
}


@contextmanager
def running(command: list[str], home: Path, screen: tuple[int, int], share: float) -> Iterator[str]:
    """On a screen of its own, of which its window takes this share. Gives the display's name."""
    size = "x".join(map(str, screen))
    with ExitStack() as stack:

        def start(*words: str, **options: Any) -> "subprocess.Popen[str]":
            process = subprocess.Popen(
                words, text=True, stderr=subprocess.DEVNULL, start_new_session=True, **options
            )
            stack.enter_context(process)
            stack.callback(os.killpg, process.pid, signal.SIGTERM)
            return process

        server = start(
            "Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", stdout=subprocess.PIPE
        )
        assert server.stdout
        display = f":{server.stdout.readline().strip()}"
        own = {"HOME": str(home), "GUILE_LOAD_PATH": str(home), "DISPLAY": display}
        start(*command, env=(env := os.environ | own), stdout=subprocess.DEVNULL)
        width, height = (str(round(side * share)) for side in screen)
        _wait_until_still(display)
        found = "search", "--onlyvisible", "--maxdepth", "1", "--name", "."
        placed = "windowmove", "%@", "0", "0", "windowsize", "%@", width, height
        subprocess.run(["xdotool", *found, *placed], env=env, check=False)  # a splash may be gone
        yield display


def _wait_until_still(display: str) -> Image.Image:
    deadline, frames = time.monotonic() + _PATIENCE, list[bytes]()
    while time.monotonic() < deadline:
        time.sleep(0.5)
        image = ImageGrab.grab(xdisplay=display)
        frames.append(image.reduce(24).point(lambda value: value // 32).tobytes())
        if len(set(frames[-4:])) == 1 < len(set(frames[-1])) and len(frames) > 3:
            return image
    raise click.ClickException("the app shows nothing that stands still")


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def some_moves(start: Position, chance: Random) -> Line:
    """None for a third of the deals, and otherwise part of a win."""
    line = solver.solve(start, max_nodes=100_000).moves[:-25]
    tables = enumerate(along(start, line))
    stops = [n for n, table in tables if max(map(len, table.columns)) <= _LONGEST_COLUMN]
    return line[: chance.choice(stops) * (chance.random() > 1 / 3)]


@click.command(help=__doc__)
@click.argument("name", type=click.Choice(list(APPS)))
@click.argument("out", type=click.Path(file_okay=False, path_type=Path))
@click.option("--deck", "decks", multiple=True)
@click.option("--first-seed", default=2_000_000)
@click.option("--deals", default=30)
def main(name: str, out: Path, decks: tuple[str, ...], first_seed: int, deals: int) -> None:
    app = APPS[name]
    out.mkdir(parents=True, exist_ok=True)
    seeds = range(first_seed, first_seed + deals)
    for seed, deck, (game, suits) in zip(
        seeds, cycle(decks or app.decks.split()), cycle(app.games)
    ):
        if (path := out / f"{name}-{Path(deck).name}-{seed}.png").exists():
            continue
        start, chance = solver.deal(game, seed, numbering=app.numbering, suits=suits), Random(seed)
        moves, screen = some_moves(start, chance), chance.choice(_SCREENS)
        with tempfile.TemporaryDirectory() as home:
            command = app.launcher(Path(home), deck, start, moves, seed)
            with running(command, Path(home), screen, chance.choice([1, 1, 0.8])) as display:
                _write(path.with_suffix(".json"), json.dumps(solver.to_json(start.play(*moves))))
                _wait_until_still(display).save(path, compress_level=2)


if __name__ == "__main__":
    main()
