"""Screenshots: reading them, doubting them and refusing them."""

import io
import itertools
import random
import shutil
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps

import solver
from bench.drawn import drawn, encoded, laid_out
from bench.pictures import SPOILERS
from solver import Deal
from solver.cli.caveats import caveat_on
from solver.formats.loaded import Loaded, Settings
from solver.formats.pictures import network, sight_of
from solver.formats.pictures.counts import Count
from solver.formats.pictures.decoding import decoded
from solver.formats.pictures.doubting import DOUBT
from solver.formats.pictures.neighbours import costs_in_company
from solver.formats.pictures.other_games import stray_breaks
from solver.formats.pictures.pack import NAMES, margins, packs_for
from solver.formats.pictures.piles import Face
from solver.formats.pictures.pixels import Box, resampled
from solver.formats.pictures.repeats import repeats_in
from solver.formats.pictures.sight import sighted
from solver.formats.pictures.straightening import straightened
from solver.formats.pictures.strips import Place
from solver.game.cards import RANK, RANKS, SUITS
from solver.game.doubts import WHOLE_TABLE, Draft, UnfinishedTableError, rival_tables, to_check
from solver.game.games import GAMES
from solver.game.position import along
from tests.drawn import smudged
from tests.support import DATA, cobweb, masked, read

MOP, SPIDER = solver.deal("mop", 1), solver.deal("spider", 1)
PICTURE = DATA / "pictures/mrs-mop.png"


def under_way(start, condition):
    line = solver.solve(start, max_nodes=100_000).moves
    return next(table for table in along(start, line) if condition(table))


def noise(width, height):
    return Image.fromarray(
        np.random.default_rng(0).integers(256, size=(height, width, 3), dtype="u1")
    )


def cards_on(table):
    return sum(map(len, table.columns))


def has_finished_run(table):
    return any(isinstance(move, solver.Remove) for move in table.legal_moves())


@pytest.mark.parametrize(
    "make",
    [
        lambda: SPIDER,
        lambda: SPIDER.play(Deal(), Deal()),
        lambda: solver.deal("simple-simon", 1),
        lambda: solver.deal("spiderette", 1).play(Deal()),
        lambda: solver.deal("will-o-the-wisp", 1),
        lambda: under_way(solver.deal("spider", 1, suits=2), lambda t: not all(t.columns[1:-1])),
        lambda: under_way(solver.deal("spider", 2, suits=1), lambda t: cards_on(t) % 10 != 4),
        lambda: under_way(solver.deal("mop", 1, removal="manual"), has_finished_run),
        lambda: under_way(MOP, lambda table: cards_on(table) < 104),
    ],
)
def test_game_suits_stock_and_finished_runs_follow_from_the_picture(make):
    position = make()
    loaded = read(encoded(drawn(position, 80)))
    assert loaded.position == masked(position) and not loaded.doubtful


def on_a_desktop(image):
    desktop = Image.new("RGB", (2560, 1440), (60, 80, 140))
    desktop.paste(image, (700, 300))
    return desktop


def oriented(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return exif


def lying(image):
    return encoded(image.rotate(90, expand=True), "JPEG", quality=92, exif=oriented(6))


@pytest.mark.parametrize(
    "stored",
    [
        lambda image: encoded(image, "JPEG", quality=85),
        lambda image: encoded(image, "WEBP", quality=90),
        lambda image: encoded(image.convert("RGBA")),
        lambda image: encoded(on_a_desktop(image)),
        lambda image: encoded(image.crop((0, -700, image.width, 1700))),
        lambda image: encoded(image.rotate(270, expand=True)),
        lambda image: encoded(image.rotate(180)),
        lying,
        lambda image: encoded(image.transpose(Image.Transpose.TRANSPOSE), exif=oriented(5)),
        lambda image: encoded(image, "JPEG", quality=90, exif=b"Exif\0\0MM\0*\xff\xff\xff\xff"),
        lambda image: encoded(image, "HEIF", quality=80, enc_params={"preset": "ultrafast"}),
        lambda image: encoded(image, "AVIF", quality=85, speed=10),
        lambda image: encoded(image, "BMP"),
        lambda image: encoded(image, "GIF"),
        lambda image: encoded(image, "TIFF", compression="tiff_lzw"),
        lambda image: encoded(image.resize((8000, 8000 * image.height // image.width)), "JPEG"),
    ],
)
def test_any_format_and_either_way_up_read_the_same(stored):
    assert read(stored(drawn(SPIDER, 80))).position == masked(SPIDER)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_orientation_is_undone_as_pillow_would(orientation):
    content = encoded(noise(300, 240), exif=oriented(orientation))
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(content)))
    assert np.array_equal(decoded(content), np.asarray(upright))


def test_sixteen_bits_of_grey_keep_their_shades():
    shades = np.arange(256 * 256, dtype=np.uint16).reshape(256, 256)
    assert np.array_equal(decoded(encoded(Image.fromarray(shades)))[..., 1], shades >> 8)


@pytest.mark.parametrize("size", [(72, 100), (400, 333)])
def test_scaling_is_pillows_and_black_beyond_the_edges(size):
    image = drawn(SPIDER)
    ours = resampled(np.asarray(image), Box(20.5, 30.25, 200, 180), *size)
    theirs = image.resize(size, Image.Resampling.BICUBIC, (20.5, 30.25, 220.5, 210.25))
    assert np.abs(ours.astype(int) - theirs).mean() < 0.5
    assert not resampled(np.asarray(image), Box(-500, -90, 200, 180), *size).any()


@pytest.mark.parametrize("how", SPOILERS)
def test_photograph_is_straightened(how):
    position = SPIDER.play(Deal(), Deal())
    content = encoded(SPOILERS[how](drawn(position, 80)), "JPEG", quality=90)
    assert read(content).position == masked(position)


def test_straight_picture_is_left_as_it_is():
    assert straightened(np.asarray(drawn(MOP))) is None
    assert straightened(np.asarray(Image.open(PICTURE).convert("RGB"))) is None


def test_app_may_deal_six_cards_face_down():
    cards = [card for column in SPIDER.columns for card in column]
    columns = [cards[:7], cards[7:14], *(cards[n : n + 5] for n in range(14, 54, 5))]
    position = solver.Position(tuple(map(tuple, columns)), (6, 6, *[4] * 8), SPIDER.stock)
    assert read(encoded(drawn(position, 80))).position == masked(position)


def seen_columns(position):
    return [list(column) for column in masked(position).columns]


@pytest.mark.parametrize("change", [-1, 1])
def test_card_too_many_or_too_few_is_not_explained_away(change):
    """With another stock and some finished runs, 53 or 55 cards would add up."""
    columns = seen_columns(SPIDER)
    columns[2] = columns[2][1:] if change < 0 else ["??", *columns[2]]
    with pytest.raises(UnfinishedTableError, match=f"the {54 + change} cards") as raised:
        read(encoded(laid_out(columns, deals=5, width=80)))
    assert [list(column) for column in raised.value.draft.position.columns] == columns


def test_column_that_cannot_be_read_is_not_an_empty_one():
    columns = seen_columns(SPIDER)
    columns[3][-1] = "??"
    with pytest.raises(solver.InputError, match="face-up cards of column 4 cannot be read"):
        read(encoded(laid_out(columns, deals=5, width=80)))


@pytest.mark.parametrize("deals", range(1, 6))
def test_piles_of_the_stock_are_counted(deals):
    sight = sight_of(encoded(laid_out(seen_columns(SPIDER), deals, width=80)))
    draft, unsure, *_ = sight.read(Settings())
    assert sight.around.stock == deals and len(draft.position.stock) == 50
    assert ("stock" in unsure) == (WHOLE_TABLE in draft.doubtful) == (1 < deals < 5)


def test_finished_run_that_is_not_in_sight_is_a_doubt():
    position = under_way(solver.deal("mop", 2), lambda table: cards_on(table) < 104)
    loaded = read(encoded(laid_out(position.columns, width=80)))
    assert loaded.position == position and loaded.doubtful == (WHOLE_TABLE,)
    assert "1 run left; the picture shows none" in loaded.assumptions[0]


def dealt(shape, decks=1):
    """Columns with so many cards face down and face up."""
    cards = iter(random.Random(0).sample([*RANK] * decks, 52 * decks))
    return [["??"] * down + [next(cards) for _ in range(up)] for down, up in shape]


YUKON = [(0, 1), *((down, 5) for down in range(1, 7))]
RED_ON_BLACK = "KS QH JC TD/?? 9S 8H 7C/?? ?? 6D 5S 4H/?? ?? QC JD/?? 3C 2D/?? ?? 7H/?? ?? ?? 9D"


@pytest.mark.parametrize(
    ("columns", "deals", "apart", "cause"),
    [
        (dealt(YUKON), 0, [], "looks like Yukon,"),
        (dealt([*YUKON, (0, 0)]), 0, [], "looks like Yukon,"),
        (dealt([(3, 4)] * 4 + [(0, 7)] * 3), 1, [], "looks like Scorpion,"),
        (dealt([(0, 7)] * 4 + [(0, 6)] * 4), 0, [], "looks like FreeCell,"),
        (dealt([(0, 4)] * 10, 2), 1, [], "looks like Forty Thieves,"),
        (dealt([(down, 1) for down in range(7)]), 1, ["KH"], "Klondike.* face-up card lies beside"),
        ([c.split() for c in RED_ON_BLACK.split("/")], 1, [], "Klondike.* alternating colours"),
        (dealt([(0, 9), (1, 1), (1, 8), (2, 3), (4, 8), (5, 2), (5, 3)]), 0, [], "out of sequence"),
        (dealt([(0, n) for n in (9, 2, 8, 4, 8, 3, 7, 5)]), 0, ["AS", "3H"], "FreeCell"),
    ],
)
def test_other_game_is_refused(columns, deals, apart, cause):
    with pytest.raises(solver.InputError, match=cause):
        read(encoded(laid_out(columns, deals, apart, 80)))


def test_player_who_names_the_game_is_believed():
    content = encoded(laid_out(dealt(YUKON), width=80))
    assert read(content, game="spiderette").position.hidden == tuple(range(7))


def test_opening_of_spiderette_may_be_klondikes():
    loaded = read(encoded(drawn(solver.deal("spiderette", 1), 80)))
    assert loaded.doubtful == (WHOLE_TABLE,) and "not Klondike" in loaded.assumptions[0]


def face(card, light=250.0, shows_suit=True):
    """As the reader would give a card that it sees clearly, or of whose suit it sees the colour."""
    ranks = np.array([0 if rank == card[0] else 10 for rank in RANKS], np.float32)
    alike = card[1] if shows_suit else "HD" if card[1] in "HD" else "SC"
    suits = np.array([np.log(len(alike)) if s in alike else 10 for s in SUITS], np.float32)
    return Face(0, 1, ranks, suits, np.zeros((1, 52), np.float32), light)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("face_up", [False, True])
def test_no_table_of_a_real_game_is_called_unreachable(game, face_up):
    chance = random.Random(0)
    for seed in range(6):
        table = solver.deal(game, seed, face_up=face_up, dealing="relaxed")
        for _ in range(40):
            pairs = zip(table.columns, table.hidden, strict=True)
            columns = [Count(0, down, tuple(map(face, cards[down:]))) for cards, down in pairs]
            assert not stray_breaks(columns, GAMES[game], len(table.stock))
            table = table.play(*chance.choices(table.legal_moves(), k=bool(table.legal_moves())))


def test_greying_tells_the_suit_of_a_covered_card():
    def lead_of_spades(light):
        """For the nine beneath an 8♠."""
        others = [[face("KH", 150), face("2D")], [face("4H", 150), face("JD")]]
        nine = costs_in_company([[face("9C", light, shows_suit=False), face("8S")], *others])[0]
        return nine[NAMES.index("9C")] - nine[NAMES.index("9S")]

    assert lead_of_spades(250) > DOUBT and lead_of_spades(150) < -DOUBT


@pytest.mark.parametrize(("missed", "repeats", "doubts"), [(0, None, 1), (0, 5, 0), (5, 5, 1)])
def test_views_that_disagree_on_a_count_are_a_doubt_unless_repeats_settle_it(
    missed, repeats, doubts
):
    sight = sight_of(encoded(drawn(SPIDER, 80)))
    slots, (first, second, third) = list(sight.slots), sight.slots[2].pile.looks
    edges = [edge for edge in third.edges if edge.chance > 0.5]
    looks = first, second, third._replace(edges=edges[:missed] + edges[missed + 1 :])
    slots[2] = slots[2]._replace(pile=slots[2].pile._replace(looks=looks, repeats=repeats))
    draft = sighted(slots, sight.around, 0).read(Settings()).draft
    assert draft.position == masked(SPIDER) and draft.doubtful == ((3, 0),) * doubts


@pytest.mark.parametrize("backs", range(1, 8))
@pytest.mark.parametrize("step", [7, 11, 16])
def test_backs_are_counted_by_how_they_repeat(backs, step):
    sliver, face = np.asarray(noise(72, step)), np.full((16, 72, 3), 255, np.uint8)
    pile, rows = np.vstack([face // 2, *[sliver] * backs, face]), (16.3, 16.1 + backs * step)
    assert repeats_in(pile, Place(36, 16, 64), *rows) == (backs if backs > 1 else None)
    assert repeats_in(np.asarray(noise(72, 200)), Place(36, 16, 64), *rows) is None


def twins_in(position):
    """Two covered cards of one rank, a spade and a club."""
    spots = {
        c: (n, i) for n, cards in enumerate(position.columns) for i, c in enumerate(cards[:-1])
    }
    return next([spots[r + "S"], spots[r + "C"]] for r in RANKS if {r + "S", r + "C"} <= {*spots})


@pytest.mark.parametrize(("seed", "verdict"), [(1, "winnable"), (233, "unwinnable")])
def test_verdict_rests_on_the_doubts_unless_every_rival_reading_has_it(seed, verdict):
    position = solver.deal("mop", seed)
    spots = [(column + 1, card + 1) for column, card in twins_in(position)]
    rank = position.columns[spots[0][0] - 1][spots[0][1] - 1][0]
    likely = {spots[0]: (rank + "S", rank + "C"), spots[1]: (rank + "C", rank + "S")}
    draft, result = Draft(position, tuple(spots), likely), solver.solve(position)
    (rival,) = rival_tables(draft)
    assert result.verdict == verdict and rival != position and len(to_check(draft)) == 1

    def caveat(*rivals):
        source = Loaded(position, draft=draft, rivals=rivals or None)
        return caveat_on(result, source, {"timeout": None, "max_nodes": 10**6, "memory": None})

    assert "holds for every way" in caveat(rival)[0] and not caveat(rival)[1]
    for rests in (caveat(), caveat(rival, solver.deal("mop", 234 - seed))):
        assert "rests on" in rests[0] and rests[1] == {"rests_on": draft.doubtful}


def test_solve_and_hint_say_that_they_rest_on_a_doubt(cli, saved):
    position = under_way(solver.deal("mop", 2), lambda table: cards_on(table) < 104)
    file = saved(encoded(laid_out(position.columns, width=80)))
    assert "This rests on a reading" in cli("hint", "--file", file).out
    result = cli("solve", "--file", file, "--shorten", 0, "--json").json
    assert result["rests_on"] == [[0, 0]] and cli("verify", saved(result)).status == 0


def test_json_has_the_doubts_and_reads_back(cli, saved):
    ran = cli("deal", "--file", saved(encoded(drawn(SPIDER))), "--json")
    assert ran.status == 0 and "doubtful" in ran.json
    assert cli("deal", "--file", saved(ran.json), "--json").json["columns"] == ran.json["columns"]


def test_pack_names_a_card_that_cannot_be_seen_and_says_so(cli, saved):
    ran = cli("deal", "--file", saved(encoded(smudged(MOP, 2))), "--json")
    assert solver.from_json(ran.json) == MOP
    assert [3, 1] in ran.json["doubtful"] and "column 3, card 1" in ran.err


def test_finished_suit_that_the_picture_leaves_open_is_asked_for(cli, saved):
    columns = [
        ["??"] * 4 + [rank + suit] for rank, suit in zip("A23456789T", "SHDC" * 3, strict=False)
    ]
    columns[0].append("KS")
    position = solver.Position(columns, (4,) * 10, ("??",) * 40, removed=("D",))
    file = saved(encoded(drawn(position, 80)))
    assert "--removed" in cli("deal", "--file", file).err
    assert cli("deal", "--file", file, "--removed", "d", "--json").json["removed"] == ["D"]


def huge_png():
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 9000, 9000, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", b"") + chunk(b"IEND", b"")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: encoded(noise(640, 400)), "found no table"),
        (lambda: encoded(Image.new("RGB", (800, 600), "green")), "found no table"),
        (lambda: encoded(drawn(MOP).crop((0, 0, 300, 600))), "found no table"),
        (lambda: encoded(drawn(MOP).reduce(3)), "too small"),
        (lambda: encoded(Image.new("1", (1, 1))), "too small"),
        (lambda: encoded(Image.new("L", (40, 900_000))), "more than 20,000 pixels long"),
        (lambda: PICTURE.read_bytes()[:5000], "damaged"),
        (huge_png, "more than 52 million pixels"),
        (lambda: encoded(Image.new("1", (6000, 4001)), "TIFF"), "may have 24 million pixels"),
        (lambda: b"\xff\xd8\xff" + bytes(33 << 20), "larger than 32MB"),
    ],
)
def test_picture_of_no_table_is_refused_with_the_cause(cli, saved, content, cause):
    ran = cli("deal", "--file", saved(content()))
    assert ran.status == 2 and cause in ran.err and ran.err.count("\n") == 1


def test_output_never_replaces_a_screenshot(cli):
    shutil.copy(PICTURE, "shot.png")
    assert cli("solve", "mop", 1, "--view", "shot.png").status == 2


def test_commands_that_read_no_picture_load_nothing_for_it(saved):
    file = saved(solver.to_json(MOP))
    ran = cobweb("deal", "--file", file, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert ran.returncode == 0 and "PIL" not in ran.stderr and "pictures.network" not in ran.stderr


def test_names_and_margins_are_those_of_trying_every_reading():
    """One deck in one suit, with three runs gone: each rank has one card."""
    chance = np.random.default_rng(0)
    for _ in range(30):
        costs = np.full((4, len(NAMES)), 50, np.float32)
        costs[:, :5] = chance.uniform(0, 5, (4, 5))
        pack = packs_for(costs, 1, 3, [], 1)[0]
        totals = {way: costs[range(4), way].sum() for way in itertools.permutations(range(5), 4)}
        best = min(totals, key=totals.get)
        others = [min(v for way, v in totals.items() if way[n] != best[n]) for n in range(4)]
        assert tuple(pack.names) == best
        assert margins(costs, pack).min(1) == pytest.approx(others - totals[best], abs=1e-3)


def test_shipped_weights_are_small():
    assert network.WEIGHTS_FILE.stat().st_size < 3_000_000
