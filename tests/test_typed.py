"""Tables and lists of moves in the shapes that players publish."""

import json
import re

import pytest

import solver
from solver.formats.typed import move_list
from solver.formats.typed.printing import table_text
from solver.game.position import along
from tests.support import DATA, masked, read, run_of

TYPED = DATA / "typed"
OPENING = (TYPED / "unmarked-opening.txt").read_text()
ROWS = OPENING[: OPENING.index("Stock")]
MOVES = TYPED / "text-move-list.txt"


def right_value(name):
    return json.loads((TYPED / f"{name}.expected.json").read_text())


@pytest.mark.parametrize(
    ("name", "assumption"),
    [
        ("unmarked-opening", "fresh deal"),
        ("lowercase-face-down", "lower case"),
        ("bare-stock-rows", "lines 10 to 14 are the stock"),
        ("bottom-aligned-pipes", "end in the playable card"),
        ("word-counts-hyphens", "^$"),
        ("windows7-bare-xml", "^$"),
        ("bar-before-each-midgame", "^$"),
        ("bar-labels", "^$"),
        ("colon-columns", "this is Simple Simon"),
        ("dashes-midgame", "^$"),
        ("dashes-opening", "the stock has 50 cards"),
        ("hash-down", "^$"),
        ("labels-from-0", "^$"),
        ("russian-ranks", "2 suits"),
        ("simon-unnamed", "this is Simple Simon"),
        ("columns-then-bare-stock", "lines 11 to 15 are the stock"),
        ("ace-as-one", "^$"),
        ("draw-pile", "^$"),
        ("indexed-labels", "2 suits"),
        ("stock-in-rounds", "^$"),
    ],
)
def test_published_shape_gives_its_right_value(cli, name, assumption):
    ran = cli("deal", "--file", TYPED / f"{name}.txt", "--json")
    assert ran.json == right_value(name) and re.search(assumption, ran.err)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("comma-rows-bare-stock", 'line 8 .* which order it is dealt: write "Stock:"'),
        ("dashes-colons-notes", 'line 1: .* a note goes after "#"'),
        ("stock-at-side", "line 4 .* a stock goes beneath the table"),
        ("text-move-list", "list of moves"),
        ("labels-from-0-moves", "the moves in a file of their own"),
        ("minus-zero-ten", r"face-down card as \[7c\]"),
        ("row-numbers-colons", "number the columns from 1"),
        ("run-ranges", "every card of a run"),
        ("scorpion", "'Scorpion', which Cobweb does not play"),
        ("solvitaire-print", "--deal-only"),
        ("stock-by-column", "line after line, or have one line for each column"),
        ("xspider-save", "xspider"),
        ("card-objects", 'no "columns".* with each card as text'),
        ("suit-first-numbers", "write A, J, Q and K for the ranks 1, 11, 12 and 13"),
        ("whole-pack-one-line", "line 1 is a whole pack, not yet dealt: write one column a line"),
    ],
)
def test_one_off_shape_is_refused_with_its_cause(name, cause):
    with pytest.raises(solver.InputError, match=cause):
        solver.load(TYPED / f"{name}.txt")


def test_numbered_ranks_read_once_they_are_written_as_the_error_says():
    letters = {"1": "A", "11": "J", "12": "Q", "13": "K"}
    text = (TYPED / "suit-first-numbers.txt").read_text()
    text = re.sub(r"(?<=[SHDC])\d+", lambda rank: letters.get(rank[0], rank[0]), text)
    assert solver.to_json(read(text).position) == right_value("suit-first-numbers")


def test_one_beside_an_ace_may_be_a_ten_cut_short():
    with pytest.raises(solver.InputError, match="1 could be a ten or an ace"):
        read((TYPED / "draw-pile.txt").read_text().replace("TS", "1S", 1))


@pytest.mark.parametrize("label", ["", "{}: "])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("game", ["spider", "spiderette", "will-o-the-wisp"])
def test_columns_above_a_bare_stock_are_read_rightly_or_called_ambiguous(game, gap, label):
    outcomes = []
    for seed in range(1, 4):
        result = solver.solve(solver.deal(game, seed))
        for table in (
            t for t in along(result.position, result.moves) if t.stock and all(t.columns)
        ):
            piles, width = zip(table.columns, table.hidden, strict=True), len(table.columns)
            columns = [
                label.format(number) + " ".join([*(f"[{c}]" for c in cards[:down]), *cards[down:]])
                for number, (cards, down) in enumerate(piles, 1)
            ]
            deals = (
                " ".join(table.stock[n : n + width]) for n in range(0, len(table.stock), width)
            )
            try:
                position = read("\n".join(columns) + gap + "\n".join(deals), game=game).position
                outcomes.append(position == table)
            except solver.InputError as error:
                assert not label and re.search("could (each )?be a column", str(error))
    assert len(outcomes) > 60 and all(outcomes)


def test_thirteen_lines_that_end_in_three_of_ten_cards_are_not_guessed_at():
    cards = [card for column in solver.deal("mop", 1).columns for card in column]
    lines = [cards[n:74:10] for n in range(10)] + [cards[n : n + 10] for n in (74, 84, 94)]
    with pytest.raises(solver.InputError, match="line 11 could be a column or the stock"):
        read("\n".join(map(" ".join, lines)))


def test_stock_in_json_with_a_list_for_each_column_is_refused():
    data = solver.to_json(position := solver.deal("spider", 1))
    with pytest.raises(solver.InputError, match="must be one deal: 10 cards"):
        read(data | {"stock": [position.stock[n::10] for n in range(10)]})


def test_unmarked_opening_is_face_up_when_that_is_said(cli, saved):
    for arguments in ([saved(OPENING), "--face-up"], [saved("Rules: face up\n" + OPENING)]):
        assert cli("deal", "--json", "--file", *arguments).json["hidden"] == [0] * 10


def test_face_up_deal_reads_back_and_an_edited_one_is_fresh(cli):
    printed = cli("deal", "spider", 1, "--face-up").out
    assert read(printed).position == solver.deal("spider", 1, face_up=True)
    assert not read(printed).assumptions
    assert read(printed.replace(", face up", "")).position == solver.deal("spider", 1)


def test_unmarked_mid_game_says_what_was_assumed():
    position = solver.deal("spider", 1).play(solver.Deal())
    lines = [f"{n}: {' '.join(column)}" for n, column in enumerate(position.columns, 1)]
    loaded = read("\n".join([*lines, "Stock: " + " ".join(position.stock)]))
    assert not any(loaded.position.hidden)
    assert "every card is face up" in loaded.assumptions[0] and "brackets" in loaded.assumptions[0]


@pytest.mark.parametrize("game", ["simple-simon", "spiderette", "will-o-the-wisp"])
def test_one_deck_opening_reads_one_column_a_line(game):
    position = solver.deal(game, 4)
    lines = [" ".join(column) for column in position.columns] + [
        "Stock: " + " ".join(position.stock)
    ]
    assert read("\n".join(lines), game=game).position == position


def test_ten_columns_are_simple_simon_only_if_they_hold_one_whole_deck():
    simon = solver.deal("simple-simon", 1)
    assert read({"columns": simon.columns}).position == simon
    assert read({"columns": simon.columns}, game="spider").position.game == "spider"
    assert read({"columns": [run_of("S").split()[::-1], *[[]] * 9]}).position.game == "spider"


@pytest.mark.parametrize("stock", ["", "Stock: 5", "Deals: 5 left"])
def test_stock_that_follows_from_the_table_is_used(stock):
    assert read(ROWS + stock).position.stock == ("??",) * 50


def test_card_left_out_is_not_made_up_for_with_a_stock():
    """These 64 cards and a stock of 40 would be a whole pack."""
    columns = [*map(run_of, "SHDC"), run_of("S")[3:], *["-"] * 5]
    with pytest.raises(solver.InputError, match="do not make up the deck"):
        read("\n".join(f"{number}: {cards}" for number, cards in enumerate(columns, 1)))


def test_bars_between_cards_never_turn_a_short_column_face_down():
    position = solver.deal("spiderette", 1, face_up=True)
    lines = [f"{n}: {' | '.join(column)}" for n, column in enumerate(position.columns, 1)]
    text = "\n".join(["Rules: face up", *lines, "Stock: " + " ".join(position.stock)])
    assert read(text).position == position


def test_table_of_another_game_is_refused_even_with_no_title():
    with pytest.raises(solver.InputError, match="neither Spiderette nor"):
        read((TYPED / "scorpion.txt").read_text().partition("\n")[2])


def test_ten_or_ace_among_two_alphabets_is_refused():
    text = (TYPED / "russian-ranks.txt").read_text()
    assert read(text.replace("3♠", "\u0422♠")).position.columns[1][-1] == "AS"
    with pytest.raises(solver.InputError, match=r"line 2: .* a ten or an ace"):
        read(text.replace("3♠", "T♠"))


def test_deals_out_of_order_are_refused():
    text = (TYPED / "bar-labels.txt").read_text()
    with pytest.raises(solver.InputError, match="order of their lines, or of their numbers"):
        read(text.replace("Deal0", "Deal5"))


def test_bottom_aligned_table_of_ten_rows_is_not_taken_for_columns():
    columns = solver.deal("spider", 1).play(*[solver.Deal()] * 4).columns
    rows = zip(*(("",) * (10 - len(column)) + column for column in columns), strict=True)
    with pytest.raises(solver.InputError, match="could each be a column or a row"):
        read("\n".join(map(",".join, rows)) + "\nStock: 10")


@pytest.mark.parametrize(
    ("stock", "message"),
    [
        ("Stock: 4", "line 7: the stock has 4 cards"),
        ("Stock: 60", "line 7: the stock has 60 cards"),
        ("Stock: 40", "the stock has 40 cards.*need a stock of 50"),
    ],
)
def test_wrong_stock_is_named(stock, message):
    with pytest.raises(solver.InputError, match=message):
        read(ROWS + stock)


def test_unreadable_card_gets_the_accepted_forms():
    with pytest.raises(solver.InputError, match=r"line 1: 'BS' is not a card: .*10S, TS or 10♠"):
        read(OPENING.replace("QS", "BS", 1))


@pytest.mark.parametrize("own", ["♣", "♥", "♥♦", "♣♦", "♠♣", "♣♥"])
def test_lines_are_printed_in_the_tables_own_suits(cli, saved, own):
    position = solver.deal("spider", 1, suits=len(own))
    rename = str.maketrans("♠♥"[: len(own)], own)
    for table in (position, masked(position)):
        for text in (table_text(table), table_text(table).partition("\n\n")[2]):
            file = saved(text.translate(rename))
            assert solver.load(file) == table
    out = cli("solve", "--file", saved(table_text(position).translate(rename))).out
    assert set(re.findall("[♠♥♦♣]", out)) == set(own) and "leaves" in out
    result = cli("solve", "--file", saved(table_text(position).translate(rename)), "--json").json
    assert set(re.findall("[♠♥♦♣]", solver.from_json(result)._repr_html_())) == set(own)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
def test_every_encoding_gives_the_same_title_and_table(encoding):
    loaded = read(f"Partie für Oma – Nr. drei\n{OPENING}".replace(" 9D", "\xa09D").encode(encoding))
    assert loaded.title == "Partie für Oma – Nr. drei"
    assert solver.to_json(loaded.position) == right_value("unmarked-opening")


def test_typed_moves_are_verified_reviewed_and_viewed(cli, saved):
    table = saved(cli("deal", "spider", 45).out)
    for deal in (["spider", 45], ["--file", table]):
        assert cli("verify", *deal, MOVES)[:2] == (
            0,
            "confirmed: all 191 moves are legal, and they win\n",
        )
        assert cli("review", *deal, MOVES, "--json").json["winnable_after"] == 191
        assert cli("view", *deal, MOVES, "--out", "page.html").status == 0
    assert cli("verify", "spider", 46, MOVES).status == 1


@pytest.mark.parametrize("game", ["spider", "mop", "spiderette"])
def test_what_solve_prints_is_a_list_of_moves(cli, saved, game):
    deal = game, 1, "--removal", "manual"
    out = cli("solve", *deal).out
    moves = saved(out[out.index("   1. ") :])
    for arguments in ([saved(out)], [*deal, saved(out)], [*deal, moves]):
        assert cli("verify", *arguments).status == 0


@pytest.mark.parametrize("card", ["4♦", "10♦", "K♦"])
def test_printed_removal_reads_whatever_card_it_turns_up(card):
    text = f"1. take K♣ to A♣ off 10; {card} turns up in 10"
    assert move_list.read(text, solver.deal("spider", 1)) == (solver.Remove(10),)


@pytest.mark.parametrize("form", ["2 5", "2->5", "Move 2,5,1", "1) 2 to 5", "from 2 to 5 (1)"])
def test_forms_of_a_move_read_the_same(form):
    assert move_list.read(f"My game\n\n{form}\n", solver.deal("mop", 1)) == (solver.Shift(2, 5),)


@pytest.mark.parametrize("text", ["move 2 5 1\nmove two", "\nmove 2 x 1\nmove 2 5 1"])
def test_unreadable_move_is_named_and_never_skipped(text):
    with pytest.raises(solver.InputError, match=r"line 2: .* is not a move"):
        move_list.read(text, solver.deal("mop", 1))
