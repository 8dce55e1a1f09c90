"""The trainer of the screenshot reader, and its benchmarks, each on a tiny input."""

import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

import solver
from bench import pictures, screenshots
from bench.drawn import drawn
from bench.training.pictures.folders import faces_in
from bench.training.pictures.shots import shot_scene
from solver.formats.pictures import network
from solver.game.cards import RANK
from tests.support import ROOT

pytestmark = pytest.mark.tools
MOP = solver.deal("mop", 1)


def test_trainer_runs_resumes_and_its_weights_give_the_same_answers(monkeypatch, tmp_path):
    if not os.environ.get("CI"):
        pytest.importorskip("torch")
    import torch

    from bench.training.pictures import __main__ as trainer
    from bench.training.pictures.art import Art

    monkeypatch.setattr("bench.training.pictures.lessons._POOL", 20)
    monkeypatch.setattr(trainer, "gathered", lambda *_: Art())
    monkeypatch.setattr(network, "WEIGHTS_FILE", tmp_path / "weights.npz")
    for rounds in (1, 2):
        courses = {name: own._replace(rounds=rounds) for name, own in trainer.COURSES.items()}
        monkeypatch.setattr(trainer, "COURSES", courses)
        ran = CliRunner().invoke(trainer.main, "--art . --steps 2 --out .", catch_exceptions=False)
    assert "reader 2:" in ran.output and "reader 1:" not in ran.output
    monkeypatch.setattr(network, "_weights", network._weights.__wrapped__)
    pixels = np.asarray(drawn(MOP))[100:164, :72]
    for name, course in courses.items():
        model = trainer.Model(course.design).eval()
        model.load_state_dict(torch.load(f"{name}.pt")[1])
        theirs = model(torch.from_numpy(network.scaled(pixels))[None])[0].detach().numpy()
        assert network.run(course.design, pixels) == pytest.approx(theirs, abs=0.02)


def test_trainer_can_go_on_from_the_shipped_weights():
    if not os.environ.get("CI"):
        pytest.importorskip("torch")
    import torch

    from bench.training.pictures.models import Model

    pixels = np.asarray(drawn(MOP))[100:356, :72]
    for design in (network.FINDER, network.READER):
        model, sample = Model(design), torch.from_numpy(network.scaled(pixels))[None]
        model.take_up(np.load(network.WEIGHTS_FILE), sample)
        ours = model.eval()(sample)[0].detach().numpy()
        assert network.run(design, pixels) == pytest.approx(ours, abs=0.02)


def test_decks_are_found_however_their_files_are_named(tmp_path):
    words = dict(zip("AJQK", ("ace", "jack", "queen", "king"), strict=True))
    for style in ("{number:02}{letter}", "{word}_of_{suit}s", "{suit}{word}", "{letter}-{rank}"):
        (folder := tmp_path / str(len(style))).mkdir(exist_ok=True)
        for shade, (card, number) in enumerate(RANK.items()):
            suit = screenshots.SUIT_WORDS[card[1]][:-1]
            parts = {"word": words.get(card[0], number), "letter": suit[0], "rank": card[0]}
            name = style.format(number=number, suit=suit, **parts)
            Image.new("L", (4, 6), shade).save(folder / f"{name}.png")
        faces = faces_in(folder)
        assert [faces[card].getpixel((0, 0))[0] for card in RANK] == list(range(52))


APP = """<body style="margin: 0"><script>
const { tableau } = JSON.parse(localStorage["spider-solitaire-storage"]).state;
const box = (left, top) => `style="position: fixed; left: ${left}px; top: ${top}px; width: 96px; height: 144px"`;
document.write(...tableau.map(({ cards }, n) => `<div data-pile-index=${n} ${box(110 * n, 50)}>` +
  cards.map(({ id }, i) => `<div data-card-id=${id} ${box(110 * n, 50 + 20 * i)}></div>`).join("") + "</div>"));
</script>"""  # noqa: E501


def test_web_app_is_given_a_deal_and_its_cards_places_are_noted(saved, tmp_path):
    """The app is a stand-in that lays out what it finds in the browser's storage."""
    if not shutil.which("chromium") and not os.environ.get("CI"):
        pytest.skip("Chromium is not installed")
    saved(APP, "index.html")
    command = [sys.executable, "-m", "bench.web_app", ".", "shots", "--deals", "1"]
    subprocess.run(command, env=os.environ | {"PYTHONPATH": str(ROOT)}, check=True)
    columns = shot_scene(next(tmp_path.glob("shots/*.png")), 48).columns
    tallest = max(columns, key=lambda column: len(column.tops))
    assert columns[1].place == (79, 25, 48) and tallest.tops[:2] == [25, 35]


def test_real_app_is_photographed_read_and_followed():
    if not os.path.exists("/usr/games/kpat") and not os.environ.get("CI"):
        pytest.skip("KPatience is not installed")

    def run(bench, arguments):
        return CliRunner().invoke(bench.main, arguments, catch_exceptions=False).output

    run(screenshots, "kpat shots --deals 1 --deck svg-tigullio-international")
    _, _, cards, _, refused, unmarked, *_ = run(pictures, "shots").splitlines()[-1].split("|")
    right, _, of, _ = cards.split()
    assert int(right) > 0.95 * int(of) > 0 and int(refused) == int(unmarked) == 0
    # It starts Playwright, which cannot be where the other tests' browser is.
    command = [sys.executable, "-m", "bench.watched", "--steps", "1"]
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    assert "| Stopped. | 1 |" in subprocess.check_output(command, env=env, text=True)
