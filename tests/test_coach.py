import io
import json
from dataclasses import replace
from pathlib import Path

import pytest

import solver
from bench.coach import coached, shown
from solver import Coach, Deal, InputError, Shift
from solver.analysis.blind import play_blind
from solver.analysis.coach.coach import blank
from solver.cli import dialogue
from solver.formats.typed.printing import table_text
from solver.game.cards import face
from solver.game.position import as_shown, cards_of
from tests.support import DATA, masked, run_of, table

SAVE = Path("cobweb-coach.json")
DEAL = solver.deal("spider", 1, suits=2)


def lasts(position):
    return [column[-1] for column in position.columns]


def with_stock_read(position, **options):
    coach = Coach(shown(position), **options)
    for deals in range(1, 6):
        assert coach.advise() == solver.Advice(moves=(Deal(),))
        coach.see(shown(position.play(*[Deal()] * deals)))
    return coach


@pytest.mark.parametrize(
    ("game", "rules", "undo"),
    [
        ("spider", {}, True),
        ("spider", {"suits": 3, "removal": "manual"}, "to-deal"),
        ("spider", {"suits": 1, "removal": "own-column", "dealing": "relaxed"}, True),
        ("spiderette", {"suits": 2}, True),
        ("will-o-the-wisp", {}, "to-deal"),
        ("mrs-mop", {}, True),
    ],
    ids=str,
)
def test_coach_wins_and_keeps_its_promises(game, rules, undo):
    assert coached(solver.deal(game, 1, **rules), undo).outcome == "won"


@pytest.mark.parametrize("undo", [True, "to-deal"])
def test_coach_joins_in_the_middle(undo):
    moves = play_blind(position := solver.deal("spider", 1, suits=1), 1).moves
    assert coached(position.play(*moves[: moves.index(Deal()) + 1]), undo).outcome == "won"


def test_coach_backs_out_of_a_lost_game():
    game = next(g for s in range(20) if not (g := play_blind(solver.deal("spider", s), 1)).won)
    coach = Coach(game.position)
    coach.play(*game.moves)
    advice = coach.advise()
    assert advice.undo > 0 and advice.verdict == "winnable"
    assert game.position.play(*game.moves[: -advice.undo], *advice.moves).won


def test_without_undo_it_is_the_blind_player():
    position = solver.deal("spiderette", 1, suits=2)
    coach, played = Coach(shown(position), undo=False), ()
    while sum(position.play(*played).hidden) > 1 and (advice := coach.advise()).moves:
        played += advice.moves
        coach.see(shown(position.play(*played)))
        assert advice.undo == 0
    assert len(played) > 10 and played == play_blind(position).moves[: len(played)]


def test_lost_deal_is_called_lost_with_the_reason():
    position = solver.deal("mop", 4)
    assert Coach(position).advise() == solver.Advice(
        0, (), "unwinnable", why=solver.solve(position).why
    )


def test_loss_holds_for_unseen_cards_only_if_none_can_come_up():
    position = solver.deal("spiderette", 352)
    covered = solver.solve(position).covered
    buried = [(i, height) for i, count in enumerate(covered) for height in range(count)]
    assert 8 < len(buried) < sum(position.hidden)
    assert Coach(masked(position, buried)).advise().verdict == "unwinnable"
    all_masked = replace(masked(position), stock=position.stock)
    assert Coach(all_masked, timeout=0.2).advise().verdict == "unknown"


def test_hint_uses_the_cards_that_are_known():
    """The blind plan deals into a loss here. With the stock known, another is given."""
    position = solver.deal("spiderette", 2)
    here = position.play(*play_blind(position, 1).moves[:17])
    assert solver.hint(masked(here), 1e-6, effort=1).move == Deal()
    assert solver.solve(here.play(Deal())).verdict == "unwinnable"
    hint = solver.hint(replace(masked(here), stock=here.stock), 1e-6, effort=1)
    assert solver.solve(here.play(hint.move, *hint.moves)).verdict == "winnable"


def test_dealt_ace_that_leaves_with_its_run_is_learned():
    columns = "AS " + run_of("S")[:-3], "KS QS", "JS TS", "9S 8S", "7S 6S", "5S 4S", "3S"
    columns = (*columns[:-1], f"3S {run_of('S')[:-3]}")
    position = table(*columns, hidden=(1,) + (0,) * 6, stock="AS 2S AS", suits=1)
    coach = Coach(shown(position))
    assert coach.advise().moves == (Deal(),)
    coach.see(shown(position.play(Deal())))
    assert coach.table == position.play(Deal())


def test_own_move_is_seen_and_a_strange_table_is_refused():
    coach, move = Coach(shown(DEAL)), DEAL.legal_moves()[0]
    coach.advise()
    with pytest.raises(InputError, match="not what the advice leads to"):
        coach.see(shown(solver.deal("spider", 2, suits=2)))
    coach.see(shown(DEAL.play(move)))
    assert lasts(coach.table) == lasts(DEAL.play(move))


def test_extra_copy_is_caught_and_nothing_changes():
    coach = Coach("spider")
    coach.name("7h", "2s", "7H")
    with pytest.raises(InputError, match="only two 7♥: in column 1, card 6 and in column 3"):
        coach.name("3s", "♥7")
    assert len(coach.asked) == 7
    with pytest.raises(InputError, match="1 is in column 1, card 6; 2 is in column 3"):
        coach.correct("7h", "7d")
    coach.correct("7h", "7d", 2)
    coach.name("7h")
    assert lasts(coach.table)[:5] == ["7H", "2S", "7D", "7H", "??"]


def test_correction_drops_the_moves_that_it_forbids():
    coach = Coach("spider")
    coach.name("7h", "8s", *["2s", "2h", "2d", "2c", "ks", "kh", "kd", "kc"])
    coach.play(Shift(1, 2))
    coach.name("qs")
    assert coach.correct("7h", "7d") == 0 and coach.table.columns[1][-1] == "7D"
    assert coach.correct("7d", "9d") == 1 and coach.table.columns[0][-2:] == ("QS", "9D")


def test_two_suits_may_be_any_two():
    coach = Coach(blank("spider", DEAL.rules))
    coach.name("5d", "6c", "7d")
    assert lasts(as_shown(coach.table))[:3] == ["5D", "6C", "7D"]
    with pytest.raises(InputError, match="not in this game of 2 suits"):
        coach.name("8h")


def test_file_resumes_every_step_and_is_a_table_to_other_commands():
    coach = with_stock_read(DEAL, file=SAVE)
    advice, again = coach.advise(), Coach(shown(DEAL), file=SAVE)
    assert advice.undo > 0 and again.advise() == advice
    assert solver.from_json(solver.to_json(advice)) == advice
    again.follow(1)
    assert solver.load(SAVE) == again.table and "??" not in again.table.stock
    with pytest.raises(InputError, match="another program has changed"):
        coach.follow(2)


def test_file_of_this_format_still_opens(saved):
    coach = Coach(file=saved((DATA / "coach.json").read_bytes()))
    assert (coach.advise().undo, coach.table.rules.suits, coach.table.stock) == (5, 2, ())


def test_other_files_are_never_replaced(cli, saved):
    notes = saved("my notes")
    assert "not a game that the coach saved" in cli("coach", "--save", notes, "--new").err
    Coach(shown(DEAL), file=SAVE)
    before = SAVE.read_text()
    assert "give --new" in cli("coach", "--suits", 4).err
    other = saved(solver.to_json(shown(solver.deal("spider", 2))))
    assert "holds another game" in cli("coach", "--file", other, "--save", SAVE).err
    assert (notes.read_text(), SAVE.read_text()) == ("my notes", before)


@pytest.mark.parametrize(
    "damage",
    [
        {"undo": "maybe"},
        {"played": [{"from": 1, "to": 1}]},
        {"advice": {"undo": 99, "moves": [], "verdict": "unknown"}},
        {"advice": {"undo": 5, "moves": [], "verdict": "winnable"}},
        {"start": []},
    ],
    ids=str,
)
def test_damaged_file_is_refused(cli, saved, damage):
    data = json.loads((DATA / "coach.json").read_text())
    ran = cli("coach", "--file", path := saved(data | {"coach": data["coach"] | damage}))
    assert ran.status == 2 and str(path) in ran.err


@pytest.fixture
def typed(cli, monkeypatch):
    def run(text, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO(text))
        return cli("coach", *arguments)

    return run


def test_whole_game_in_the_terminal_asks_for_each_card_once(cli, monkeypatch):
    cards, given = list(cards_of(DEAL)), []

    def answer(question):
        asked = Coach(file=SAVE).sitting.followed().asked if "turned up" in question else []
        given.extend(asked)
        return ", ".join(face(cards[number]).lower() for number in asked)

    monkeypatch.setattr(dialogue, "_ask", answer)
    ran = cli("coach", "--suits", 2)
    assert ran.status == 0 and "The rest is certain" in ran.out and "undo " in ran.out
    assert ran.out.endswith("The game is won.\n")
    assert len(given) == len(set(given)) > 95
    assert DEAL.play(*Coach(file=SAVE).sitting.played).won


def test_terminal_takes_corrections_and_own_moves_and_resumes(typed):
    ran = typed(
        "7h 8s 2s 2h\n\n2d 2c ks kh kd zz\n2d 2c ks kh kd kc\nfix 7h 7d\nmove 1 3\nmove 1 2\n"
    )
    assert "'zz' is not a card" in ran.err and "7♦ does not go onto 2♠" in ran.err
    ran = typed("qs\nback\ntable\nmade x\nhelp\nquit\n")
    assert "What turned up in column 1?" in ran.out and "[Q♠]" in ran.out
    assert ran.status == 0 and "is not a number" in ran.err


def test_app_whose_undo_stops_at_a_deal_is_told_to_restart(typed, saved):
    file = saved(table_text(masked(DEAL)))
    deals = (" ".join(DEAL.stock[n : n + 10]) + "\n" for n in range(0, 50, 10))
    assert "1. restart the deal" in typed("".join(deals), "--file", file, "--undo", "to-deal").out
    assert "1. restart the deal" in typed("", "--file", file).out
