import json
import pickle
import random
import struct
from dataclasses import replace
from types import SimpleNamespace

import pytest

import solver
from solver import InputError
from solver.deals import pysol
from solver.deals.windows import shuffled_deck
from solver.formats.json.solvitaire import deal_data
from solver.formats.loaded import Settings
from solver.formats.saves.shared import with_history
from solver.formats.typed.printing import table_text
from solver.game.cards import RANK
from solver.game.deck import unseen_cards
from solver.game.games import GAMES
from solver.game.position import along
from tests.support import ALL_RULES, DATA, cobweb, read

MOP, SPIDER = solver.deal("mop", 1), solver.deal("spider", 1)
LINES = [" ".join(column) for column in MOP.columns]
ROWS = [" ".join(row) for row in zip(*MOP.columns, strict=True)]
WORDS = "Ace Two Three Four Five Six Seven Eight Nine Ten Jack Queen King".split()  # noqa: SIM905
SUIT_WORDS = {"S": "Spades", "H": "Hearts", "D": "Diamonds", "C": "Clubs"}


def spider_lines(mark):
    columns = zip(SPIDER.columns, SPIDER.hidden, strict=True)
    lines = [f"{mark(column[:hidden])} {' '.join(column[hidden:])}" for column, hidden in columns]
    return "\n".join([*lines, "stock: " + " ".join(SPIDER.stock)])


def xp_save(seed):
    words = [4, seed, 54, 54, 0, 0] + [0] * 12
    for column in range(10):
        places = [*range(column, 44, 10), 44 + column]
        words += [len(places), len(places) - 1, *places]
    return struct.pack(f"<{len(words) + 1}I", *words, 500)


def vista_save(position):
    def stack(name, cards, hidden):
        names = (f"{WORDS[RANK[card] - 1]}Of{SUIT_WORDS[card[1]]}1" for card in cards)
        items = (
            f"<Card><Name>{text}</Name><FaceUp>{str(i >= hidden).lower()}</FaceUp></Card>"
            for i, text in enumerate(names)
        )
        return f"<CardStack><Name>{name}</Name><Cards>{''.join(items)}</Cards></CardStack>"

    stacks = [stack(f"Stack{i + 1}", position.columns[i], position.hidden[i]) for i in range(10)]
    xml = f"<Root>{''.join(reversed(stacks))}{stack('Deck', position.stock[::-1], 50)}</Root>"
    return b"RGMH" + bytes(99) + b"\x89PNG" + xml.encode("utf-16")


TYPED = {
    "columns": "\n".join(LINES),
    "rows": "\n".join(ROWS),
    "lower case and tens": "\n".join(LINES).lower().replace("t", "10"),
    "symbols": "\n".join(LINES).translate(str.maketrans("SHDC", "♠♥♦♣")).replace("♥", "♥\ufe0f"),
    "commas": "\n".join(LINES).replace(" ", ", "),
    "semicolons": "\n".join(ROWS).replace(" ", ";"),
    "tabs": "\n".join(ROWS).replace(" ", "\t"),
    "labels": "\n".join(f"Column {n}: {line}" for n, line in enumerate(LINES, 1)),
    "labels out of order": "\n".join(sorted(f"{n}) {line}" for n, line in enumerate(LINES, 1))),
    "counted lines": "\n".join(f"{n},{line}".replace(" ", ",") for n, line in enumerate(LINES, 1)),
    "headings": "\n".join(
        [",".join(f"Col {n}" for n in range(1, 14)), *(r.replace(" ", ",") for r in ROWS)]
    ),
    "headings out of order": "\n".join(
        ",".join(row[::-1]) for row in [[f"Col {n}" for n in range(1, 14)], *map(str.split, ROWS)]
    ),
    "title and comments": "My game of 3 May\n\n# note\n" + "  # more\n\n".join(LINES) + "\n",
    "colour codes": "\n".join(LINES).replace("7D", "\x1b[31m7D\x1b[0m"),
    "crlf and mark": "\ufeff" + "\r\n".join(LINES),
    "utf-16": "\n".join(LINES).encode("utf-16"),
    "utf-16 with no mark": "\n".join(ROWS).encode("utf-16-be"),
}


@pytest.mark.parametrize("form", TYPED)
def test_typed_forms_read_the_same(form):
    assert read(TYPED[form]).position == MOP


@pytest.mark.parametrize(
    "mark",
    [
        lambda cards: " ".join(f"[{card}]" for card in cards),
        lambda cards: f"({' '.join(cards)})",
        lambda cards: " ".join(f"*{card}" for card in cards),
        lambda cards: " ".join(cards) + " |",
    ],
)
def test_face_down_marks_read_the_same(mark):
    assert read(spider_lines(mark)).position == SPIDER


def test_one_suit_needs_no_suits():
    position = solver.deal("mop", 1, suits=1)
    text = "\n".join(" ".join(card[0] for card in column) for column in position.columns)
    assert read(text).position == position


def test_two_suits_in_clubs_are_renamed():
    position = solver.deal("mop", 1, suits=2)
    assert read(table_text(position).replace("♠", "♣")).position == position


@pytest.mark.parametrize("rules", ALL_RULES[::4], ids=str)
@pytest.mark.parametrize("game", GAMES)
def test_whatever_is_printed_reads_back(game, rules):
    result = solver.solve(solver.deal(game, 2, **vars(rules)))
    for position in list(along(result.position, result.moves))[::-7]:
        assert read(table_text(position)).position == position
        assert read(solver.to_json(position)).position == position
        assert read(deal_data(position), **vars(rules), game=game).position == position


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n".join(LINES).replace("7D", "7H", 1), r"three 7♥ \(lines 1, 9, 10\) and only one 7♦"),
        ("\n".join(LINES).replace("QH", "QX", 1), "line 3: 'QX' is not a card"),
        ("\n".join(LINES).replace("QH", "Q", 1), "line 3: Q has no suit"),
        ("\n".join(LINES[1:]), "found 12 lines"),
        ("\n".join([" ".join(["AS"] * 10)] * 10), "could each be a column or a row"),
        ("\n".join(ROWS).replace("T", "10") + "\n" + " " * 20 + "AS", "line 9: cannot tell"),
        ("1: AS\n1: 2S", "line 2: column 1 is given twice"),
        ('{"columns": [[]], "format": 2}', "format 2"),
        ('{"columns": [["AS"]\n', "line 2"),
        ('{"a":' * 99_999, "nested"),
        ('```json\n{"columns": []}\n```', "line 2: JSON must stand alone"),
        ("1 2 3 4 5 6 7 8 9 10", "found no cards"),
        ("", "empty"),
    ],
    ids=range(13),
)
def test_mistake_is_named_with_its_place(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_large_file_is_refused(saved):
    with pytest.raises(InputError, match="larger than 1MB"):
        solver.load(saved(" " * 2**21))


def test_unknown_cards_are_worked_out():
    loaded = read("\n".join(LINES).replace("JD", "??", 1).replace("5C", "xx", 1))
    assert loaded.unseen == ("5C", "JD")


def test_removed_settles_which_run_has_left():
    columns = [["??"] * 9 + ["AS"]] + [["??"] * 8 + [f"{rank}H"] for rank in "23456789T"]
    with pytest.raises(InputError, match="removed"):
        read({"columns": columns, "rules": {"suits": 4}})
    assert read({"columns": columns, "removed": ["D"]}).unseen.count("KD") == 1


@pytest.mark.parametrize("name", ["pysol-spider", "pysol-mrs-mop"])
def test_pysol_save_gives_its_table_and_history(name):
    loaded = read((DATA / f"{name}.pso").read_bytes())
    shown = json.loads((DATA / f"{name}.json").read_text())
    assert solver.to_json(loaded.position).items() >= shown.items()
    assert len(loaded.moves) == 68
    assert loaded.start == solver.deal(loaded.start.game, loaded.seed, numbering="pysol")


def test_pickle_is_never_run(tmp_path):
    class Trap:
        def __reduce__(self):
            return open, (str(tmp_path / "sprung"), "w")

    with pytest.raises(InputError, match="PySolFC"):
        read(pickle.dumps("PySolFC", 1) + pickle.dumps(Trap(), 1) * 9)
    assert not (tmp_path / "sprung").exists()


def test_kpat_save_gives_its_table_and_history():
    loaded = read((DATA / "kpat-spider.kpat").read_bytes())
    assert loaded.start == solver.deal("spider", loaded.seed, numbering="kpat")
    assert len(loaded.moves) == 95
    assert loaded.start.play(*loaded.moves) == loaded.position


def test_kpat_save_in_three_suits_is_read():
    """KPatience's three-suit pack is ♣ ♠ ♥ ♠ where the four-suit one is ♣ ♦ ♥ ♠."""
    four = (DATA / "kpat-spider.kpat").read_text()
    opening = four[: four.index("</state>")] + "</state></kpat-game>"
    loaded = read(opening.replace('options="4"', 'options="3"').replace("diamonds", "spades"))
    assert loaded.position == solver.deal("spider", loaded.seed, numbering="kpat", suits=3)


def pysol_save(game_id, seed, position, turns=()):
    cards = list(enumerate(pysol.new_deck(position.game, position.rules.suits)))
    stacks = [
        (position.stock[::-1], 50),
        *[((), 0)] * 4 * GAMES[position.game].decks,
        *zip(position.columns, position.hidden, strict=True),
    ]
    values = ["PySolFC", "3.6.1", (3, 6, 1), 0, 1, game_id, seed, None, len(stacks)]
    for stack, hidden in stacks:
        values.append(len(stack))
        for height, card in enumerate(stack):
            values += [next(number for number, name in cards if name == card), height >= hidden]
    history = [
        [SimpleNamespace(from_stack_id=a, to_stack_id=b, ncards=1) for a, b in turn]
        for turn in turns
    ]
    values.append(SimpleNamespace(history=history, index=len(history)))
    return b"".join(pickle.dumps(value, 1) for value in values)


@pytest.mark.parametrize("number", [24, 32000, 2**31 + 5, 2**32 + 5])
@pytest.mark.parametrize("turned", [True, False])
def test_pysol_history_is_kept_for_ms_numbers_and_unturned_cards(number, turned):
    start = solver.deal("spider", number, numbering="pysol-ms")
    move = start.legal_moves()[0]
    saved = start.play(move, solver.Deal())
    if not turned:
        hidden = [down + (index == move.source) for index, down in enumerate(saved.hidden, 1)]
        saved = replace(saved, hidden=tuple(hidden))
    turns = [(8 + move.source, 8 + move.target)], [(0, 9 + index) for index in range(10)]
    loaded = read(pysol_save(11, 1 << 1000 | number, saved, turns))
    assert (loaded.start, loaded.moves, loaded.current) == (start, (move, solver.Deal()), saved)
    assert solver.deal("spider", loaded.seed, numbering=loaded.numbering) == start


def test_wrong_number_of_suits_is_refused_though_the_last_table_fits():
    start = solver.deal("spider", 1, suits=1)
    line = solver.solve(start).moves[:-1]
    loaded = read(solver.to_json(start.play(*line)), suits=4)
    with pytest.raises(InputError, match="do not make up the deck"):
        with_history(loaded, start, line, Settings(suits=4))


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (pysol_save(29, 1, SPIDER), "of Scorpion"),
        (pysol_save(12345, 1, SPIDER), "game number 12345"),
        ('<?xml version="1.0"?>\n<!DOCTYPE kpat>\n<dealer id="17"></dealer>', "old <dealer> form"),
    ],
    ids=range(3),
)
def test_other_saves_are_refused_by_name(content, name):
    with pytest.raises(InputError, match=name):
        read(content)


def test_windows_saves_give_their_tables():
    position = read(xp_save(1234)).position
    assert position == solver.deal("spider", 1234, numbering="windows")
    assert list(position.stock) == shuffled_deck(1234, 4)[54:]
    assert read(vista_save(SPIDER)).position == SPIDER


SAMPLES = {
    "json": lambda: json.dumps(solver.to_json(solver.solve(SPIDER))).encode(),
    "solvitaire": lambda: json.dumps(deal_data(SPIDER)).encode(),
    "rows": lambda: table_text(SPIDER).encode(),
    "columns": lambda: TYPED["labels"].encode(),
    "pysol": (DATA / "pysol-spider.pso").read_bytes,
    "kpat": (DATA / "kpat-spider.kpat").read_bytes,
    "xp": lambda: xp_save(5),
    "vista": lambda: vista_save(SPIDER),
}


def damaged(content, chance):
    data = bytearray(content)
    for _ in range(chance.randint(1, 3)):
        at, other = chance.randrange(len(data) + 1), chance.randrange(len(data) + 1)
        junk = [b"", chance.randbytes(1), data[other : other + 9], b"??", b"\n", b"null", b"-1"]
        data[at : at + chance.choice([0, 1, 1, 2, 30, 10**6])] = chance.choice(junk)
    return bytes(data)


@pytest.mark.parametrize("kind", SAMPLES)
def test_damaged_file_gives_a_position_or_one_error(kind):
    content, chance, refused = SAMPLES[kind](), random.Random(kind), 0
    for _ in range(150 if kind == "kpat" else 400):
        try:
            loaded = read(damaged(content, chance))
        except InputError as error:
            assert "\n" not in str(error)
            refused += 1
        else:
            assert unseen_cards(loaded.position) == list(loaded.unseen)
    assert refused > 50


def test_json_values_of_the_wrong_type_give_one_error():
    whole = solver.to_json(solver.solve(SPIDER))
    odd = [None, True, -1, 1.5, "x", [], [[]], [None], [{}], {}, {"a": 1}, 10**30]
    for value in odd:
        for data in (whole, whole["position"], whole["position"]["rules"], whole["moves"][0]):
            for key, kept in list(data.items()):
                data[key] = value
                try:
                    assert read(whole).position.columns == SPIDER.columns
                except InputError as error:
                    assert str(error)
                data[key] = kept


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda data: data | {"wrap": True}, "unknown key 'wrap'"),
        (lambda data: data | {"wrap": "yes"}, "'wrap': it may be a rule"),
        (lambda data: data | {"Removal": "manual"}, "'Removal': it may be a rule"),
        (lambda data: data | {"gmae": "spiderette"}, 'is "game" meant'),
        (lambda data: data | {"packs": 3}, "unknown key 'packs'"),
        (lambda data: data | {"spare": ["AS"]}, "unknown key 'spare'"),
        (lambda data: data | {"mine": {"kings only": True}}, "unknown key 'mine'"),
        (lambda data: data | {"Hidden": []}, 'is "hidden" meant'),
        (lambda data: {"position": data, "rules": {"suits": 1}}, "unknown key 'rules'"),
        (lambda data: data | {"moves": [{"from": 1, "to": 2, "cards": 3}]}, "key 'cards'"),
        (lambda _: deal_data(SPIDER) | {"reserve": ["AS"]}, "unknown key 'reserve'"),
    ],
)
def test_unknown_key_is_never_dropped(edit, message):
    with pytest.raises(InputError, match=message):
        read(edit(solver.to_json(SPIDER)))


@pytest.mark.parametrize(
    "own",
    [
        {"note": "mine"},
        {"notes": "7", "date": "2026-01-02", "source": "manual", "deal_id": "a1", "author": None},
        {"tags": ["hard", "daily"], "meta": {"by": "me"}},
    ],
    ids=str,
)
def test_own_text_under_an_own_key_opens_wherever_it_stands(own):
    result = solver.to_json(solver.solve(SPIDER))
    assert (
        read(result["position"] | own).position
        == read(deal_data(SPIDER) | own, **vars(SPIDER.rules)).position
    )
    noted = {"position": result["position"] | own, "moves": [m | own for m in result["moves"]]}
    assert read(result | own | noted) == read(result)


@pytest.mark.parametrize("content", [b"", b"\xef\xbb\xbf", b"\xff\xfe"])
def test_empty_file_gets_only_its_error(saved, content):
    (message,) = cobweb("deal", "--file", saved(content)).stderr.splitlines()
    assert message.endswith("the file is empty")


@pytest.mark.parametrize(
    "name", ["pysol-simple-simon", "pysol-spiderette", "pysol-will-o-the-wisp"]
)
def test_pysol_save_of_one_deck_gives_its_table_and_history(name):
    loaded = read((DATA / f"{name}.pso").read_bytes())
    assert loaded.start == solver.deal(name[6:], loaded.seed, numbering="pysol")
    assert len(loaded.moves) >= 20 and loaded.start.play(*loaded.moves) == loaded.position
