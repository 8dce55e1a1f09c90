import io
import json
import random
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

import solver
from bench.coach import coached, shown
from solver import Coach, Deal, InputError, Shift
from solver.analysis.blind import play_blind
from solver.cli import dialogue
from solver.coach.coach import blank
from solver.coach.outlook import headline_of
from solver.formats.typed.printing import table_text
from solver.formats.writing import draft_of
from solver.game.cards import face
from solver.game.doubts import Draft
from solver.game.position import along, as_shown, cards_of
from solver.game.sitting import Sitting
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


def test_correction_holds_the_moves_that_it_forbids():
    coach = Coach("spider")
    coach.name("7h", "8s", *["2s", "2h", "2d", "2c", "ks", "kh", "kd", "kc"])
    coach.play(Shift(1, 2))
    coach.name("qs")
    assert coach.correct("7h", "7d") == 0 and coach.table.columns[1][-1] == "7D"
    assert coach.correct("7d", "9d") == 1 and coach.table.columns[0][-2:] == ("QS", "9D")
    assert coach.correct("9d", "7d") == 0 and coach.table.columns[1][-1] == "7D"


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
    assert "or --new once" in cli("coach", "--suits", 4).err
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
        if "finish the run" in question:
            return "no"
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


@pytest.fixture
def mid(saved):
    """A game of 46 moves, as release 0.4.0 saved it."""
    return saved((DATA / "format-1/mid.coach.json").read_bytes())


def test_wrong_correction_and_the_right_one_lose_no_move(typed, mid):
    before = Coach(file=mid).sitting
    assert "the last 46 moves cannot" in typed("fix 8s 3h 1\n", "--file", mid).out
    typed("fix 3h 8s 1\n", "--file", mid)
    after = Coach(file=mid).sitting
    assert (len(before.played), after.played, after.start) == (46, before.played, before.start)


def test_swapped_cards_are_marked_and_can_be_mended():
    coach = Coach(mop := solver.deal("mop", 1), file=SAVE)
    first, second = mop.columns[0][:2]
    coach.rename(0, second)
    coach = Coach(file=SAVE)
    assert len(coach.sitting.conflicts) == 3
    with pytest.raises(InputError, match=r"the pack has only two .* Correct one"):
        coach.advise()
    coach.rename(1, first)
    assert coach.table.columns[0][:2] == (second, first) and coach.advise().steps


def any_input(coach, chance):
    cards = [rank + suit for rank in "A23456789TJQK" for suit in "SH"]
    return chance.choice(
        [
            lambda: coach.name(chance.choice(cards)),
            lambda: coach.rename(chance.randrange(len(coach.sitting.cards)), chance.choice(cards)),
            lambda: coach.play(chance.choice(coach.table.legal_moves() or [Deal()])),
            lambda: coach.play(chance.choice(coach.table.legal_moves() or [Deal()])),
            lambda: coach.take_back(chance.randint(1, 3)),
            lambda: coach.set_undo(chance.choice([True, False, "to-deal"])),
            lambda: coach.edit(chance.choice([None, Draft(DEAL)])),
            lambda: coach.begin(chance.choice([DEAL, shown(DEAL)])),
        ]
    )()


@pytest.mark.parametrize("seed", range(3))
def test_every_input_can_be_taken_back_and_given_again_from_the_file(seed):
    coach, chance = Coach(shown(DEAL), file=SAVE), random.Random(seed)
    states = [coach.sitting]
    for _ in range(80):
        with suppress(InputError, solver.IllegalMoveError):
            any_input(coach, chance)
        states += [coach.sitting] * (coach.sitting != states[-1])
    assert len(states) > 30
    for step, expected in [
        *(("oops", s) for s in states[-2::-1]),
        *(("redo", s) for s in states[1:]),
    ]:
        getattr(coach := Coach(file=SAVE), step)()
        assert coach.sitting == expected


def test_new_game_given_twice_still_has_a_way_back(typed, mid):
    before = Coach(file=mid).sitting.played
    for _ in range(2):
        assert '"oops" brings it back' in typed("", "--save", mid, "--new").err
    typed("oops\n", "--save", mid)
    assert Coach(file=mid).sitting.played == before


def test_game_that_was_taken_back_outlives_the_next_input():
    coach = Coach(DEAL)
    coach.begin(other := solver.deal("mop", 1))
    coach.oops()
    coach.play(Deal())
    coach.oops()
    assert coach.table == DEAL
    coach.recover()
    assert coach.table == other


def test_history_keeps_within_the_size_that_can_be_read(monkeypatch):
    monkeypatch.setattr("solver.formats.json.history._MOST_CHARACTERS", 5000)
    coach = Coach(DEAL, file=SAVE)
    for seed in range(60):
        coach.begin(solver.deal("spider", seed))
    coach.oops()
    assert SAVE.stat().st_size < 20_000 and coach.table == solver.deal("spider", 58)


def test_of_coaches_that_save_at_once_only_one_succeeds():
    for _ in range(10):
        Coach("spider", file=SAVE, new=True)
        coaches, gate = [Coach(file=SAVE) for _ in range(4)], threading.Barrier(4)

        def saves(coach, card, gate=gate):
            gate.wait()
            with suppress(InputError):
                coach.name(card)
                return card

        with ThreadPoolExecutor(4) as pool:
            (card,) = filter(None, pool.map(saves, coaches, ["2S", "3S", "4S", "5S"]))
        assert lasts(Coach(file=SAVE).table)[0] == card


def test_save_keeps_its_permissions_and_clears_a_killed_ones_draft():
    Coach("spider", file=SAVE)
    SAVE.chmod(0o600)
    draft_of(SAVE).write_text("half")
    Coach(file=SAVE).name("7h")
    assert SAVE.stat().st_mode & 0o777 == 0o600 and list(Path().iterdir()) == [SAVE]


def test_table_with_an_openings_heights_is_not_taken_for_the_opening():
    lost = solver.deal("mop", 4)
    (joined := Coach(lost)).advise()
    assert headline_of(joined.sitting, None).text.startswith("The game cannot be won from here")
    (fresh := Coach("mop")).name(*cards_of(lost))
    fresh.advise()
    assert headline_of(fresh.sitting, None).text.startswith("This deal cannot be won")
    face_up = Coach(replace(DEAL, hidden=(0,) * 10, stock=("??",) * 50, removed=()), "to-deal")
    assert not face_up.sitting.is_from_opening and Coach(shown(DEAL)).sitting.is_from_opening


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_terminal_asks_whether_a_dealt_card_left_with_its_run(typed, answer):
    columns = "AS " + run_of("S")[:-3], "KS QS", "JS TS", "9S 8S", "7S 6S", "5S 4S"
    columns = (*columns, f"3S {run_of('S')[:-3]}")
    stock = "AS 2S AS" if answer == "yes" else "2S AS AS"
    position = table(*columns, hidden=(1,) + (0,) * 6, stock=stock, suits=1)
    coach = Coach(shown(position), False, file=SAVE)
    coach.play(Deal())
    after = position.play(Deal())
    ran = typed(f"as\n{answer}\n{' '.join(lasts(after)[:3])}\n")
    assert "Did the deal finish the run in column 1?" in ran.out and "yes or no" in ran.err
    assert Coach(file=SAVE).sitting.start == position


def test_undo_to_a_deal_stops_at_a_finished_run_and_after_150_moves():
    start = solver.deal("mop", 1)
    line = solver.solve(start).moves
    finishing = next(n for n, t in enumerate(along(start, line)) if len(list(cards_of(t))) < 104)
    assert Sitting(start, "to-deal", line[: finishing - 1]).undoable == finishing - 1
    assert Sitting(start, "to-deal", line[: finishing + 2]).undoable == 2
    there = next(
        (n, move, back)
        for n, here in enumerate(along(start, line))
        for move in here.legal_moves()
        if (back := Shift(move.target, move.source, move.count)) in here.play(move).legal_moves()
    )
    long = Sitting(start, "to-deal").moved(0, line[: there[0]] + there[1:] * 100)
    assert (long.undoable, long.taken_back(100).undoable) == (150, 50)


def test_outlook_tells_a_hopeful_game_from_a_hopeless_one_at_once(typed):
    outs = [
        typed("", "--file", DATA / f"{name}-midgame.txt", "--save", name).out
        for name in ("hopeful", "hopeless")
    ]
    hopeful, hopeless = (int(re.search(r"(\d+) of 20 guesses", out)[1]) for out in outs)
    assert hopeful >= 18 and hopeless <= 13  # of 20
    assert "Very likely winnable." in outs[0] and "winnable." not in outs[1]
    assert "only to see the stock's cards" in outs[1]


def test_terminal_asks_a_person_what_the_app_can_undo(monkeypatch):
    answers, questions = iter(["none", "app all", None]), []
    monkeypatch.setattr(dialogue, "_ask", lambda text: questions.append(text) or next(answers))
    monkeypatch.setattr("sys.stdin", type("Terminal", (), {"isatty": lambda _: True})())
    coach = Coach(shown(DEAL))
    dialogue.converse(coach)
    assert "What can your app undo?" in questions[0] and "undo?" not in questions[1] + questions[2]
    assert coach.sitting.undo is True and coach.advise().moves == (Deal(),)


def test_restart_gives_a_short_line_once_every_card_is_known():
    coach = Coach(DEAL)
    coach.play(*(line := solver.solve(DEAL).moves)[:-3])
    advice = coach.begin_again()
    assert advice.restart and DEAL.play(*advice.moves).won and len(advice.moves) < len(line)
    with pytest.raises(InputError, match="every card known"):
        with_stock_read(DEAL).begin_again()


def test_resuming_takes_a_corrected_finished_run_and_keeps_the_game(cli, saved, monkeypatch):
    def resumed(*arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO("quit\n"))
        return cli("coach", *arguments, "--undo", "all")

    file = saved((DATA / "removed-open.json").read_bytes(), "table")
    assert solver.load(file, removed="S") != solver.load(file, removed="H")
    resumed("--file", file, "--removed", "S")
    Coach(file="table.coach.json").play(Shift(1, 8))
    for source, suit in ((file, "H"), ("table.coach.json", "S"), (file, "H")):
        assert resumed("--file", source, "--removed", suit).status == 0
        sitting = Coach(file="table.coach.json").sitting
        assert (sitting.start.removed, sitting.played) == ((suit,), (Shift(1, 8),))
    (coach := Coach(file="table.coach.json")).oops()
    assert coach.table.removed == ("S",)
    assert "do not fit" in resumed("--file", "table.coach.json", "--removed", "SH").err
    assert "do not fit" in resumed("--removed", "S").err


def test_resuming_takes_the_suits_as_they_are_now_shown():
    Coach(DEAL, file=SAVE)
    assert Coach(replace(DEAL, shown_suits="CDDC"), file=SAVE).table.shown_suits == "CDDC"


def test_whatever_the_coach_saves_opens_again(cli, monkeypatch):
    start, coach = solver.load(DATA / "hint-cycle.json"), Coach(file=SAVE)
    coach.begin(start)
    coach.amend(replace(coach.sitting, played=(Shift(4, 8), Shift(8, 4)) * 16_000))
    assert SAVE.stat().st_size > 1 << 20 and len(Coach(file=SAVE).sitting.played) == 32_000
    assert solver.load(SAVE) == start
    monkeypatch.setattr("solver.formats.json.coach_file.LARGEST_FILE", SAVE.stat().st_size)
    with pytest.raises(InputError, match="too long to be saved"):
        coach.play(Shift(4, 8))
    assert len(Coach(file=SAVE).sitting.played) == 32_000


def test_terminal_leads_to_a_slip_in_the_stock(typed):
    position = solver.deal("spider", 1, suits=1)
    slip = next(n for n, card in enumerate(position.stock) if card != "KS")
    stock = (*position.stock[:slip], "KS", *position.stock[slip + 1 :])
    coach = Coach(position, True, file=SAVE)
    coach.rename(54 + slip, "KS")
    assert coach.table.stock == stock
    ran = typed("recheck k\n")
    assert "out of sight. Correct one" in ran.out and "in the stock" not in ran.out
    assert "deal from the stock" in ran.out and not Coach(file=SAVE).sitting.conflicts


def test_correction_after_a_refused_card_keeps_the_moves_that_turned_it_up(typed):
    ran = typed("7h 7h 2s 2h 2d 2c ks kh kd kc\n7h\nfix 7h 7d 1\n7h\n")
    sitting = Coach(file=SAVE).sitting
    assert "only two 7♥" in ran.err and ran.out.count("1. deal from the stock") == 1
    assert sitting.played == (Deal(),) and sitting.table.columns[0][-2:] == ("7D", "7H")
