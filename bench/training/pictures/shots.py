"""Screenshots of a real app as scenes. `bench.web_app` takes them, with the place of each card."""

import json
from pathlib import Path
from typing import Any

from PIL import Image

from bench.training.pictures.scenes import Pile, Scene
from solver.formats.pictures.strips import Place


def shot_scene(picture: Path, width: int) -> Scene:
    """Scaled so that its cards are `width` pixels wide."""
    data = json.loads(picture.with_suffix(".places").read_text())
    image, scale = Image.open(picture).convert("RGB"), width / data["width"]

    def pile(own: dict[str, Any]) -> Pile:
        place = Place(own["middle"] * scale, own["top"] * scale, width)
        tops, fan = ([length * scale for length in own[key]] for key in ("tops", "fan"))
        return Pile(place, own["cards"], tops, own["bottom"] * scale, fan)

    size = round(image.width * scale), round(image.height * scale)
    columns, others = ([*map(pile, data[key])] for key in ("columns", "others"))
    return Scene(image.resize(size, Image.Resampling.BICUBIC), columns, others, shows_places=True)
