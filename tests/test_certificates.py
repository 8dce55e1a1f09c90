"""Certificates of loss, the checker, and the reasons given to a player."""

import gzip
import itertools
import json
import pickle
import random
import shutil
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

import solver
from solver.analysis.decide import decide
from solver.analysis.verify import certificate_of
from solver.checker.clauses import Clauses
from solver.checker.dealing import dealt
from solver.checker.verify import check_loss
from solver.formats.json.proof_file import reading_proof
from solver.game.limits import Limits
from solver.game.position import cards_of
from tests.support import (
    DATA,
    ROOT,
    cobweb,
    exhaust,
    late_positions,
    losses_by_cases,
    reachable,
    small_losses,
)

FRESH_LOSS = ROOT / "results/certificates/spider-26303854.proof.gz"


def is_proof(position, clauses):
    return check_loss(position, clauses, Limits()).outcome == "confirmed"


def test_engines_proofs_pass_the_checker():
    kinds = Counter()
    for position in small_losses(1500):
        clauses = list(certificate_of(position, Limits()))
        assert is_proof(position, clauses)
        kinds.update({clause[0] for clause in clauses})
        kinds["open"] += any(clause[0] == "cover" and clause[2] for clause in clauses)
    assert (
        min(kinds[kind] for kind in ("position", "held", "outline", "cover", "open", "singly")) > 3
    )


def test_certificate_is_written_and_checked_with_no_search(cli, saved):
    result = saved(cli("solve", "mop", 282, "--proof", "lost.gz", "--json").json)
    ran = cobweb("verify", result, "--proof", "lost.gz", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert ran.returncode == 0 and ran.stdout.startswith("confirmed") and "numba" not in ran.stderr
    assert cli("verify", result, "--proof", "lost.gz", "--max-nodes", 100).status == 3
    assert "only a loss" in cli("solve", "mop", 1, "--proof", "won.gz").err
    assert not Path("won.gz").exists()
    assert cli("solve", "mop", 4, "--proof", result).status == 2


def test_fresh_spider_deal_is_lost_by_its_published_certificate():
    claim = solver.Result(solver.deal("spider", 26303854), "unwinnable")
    assert solver.verify(claim, proof=FRESH_LOSS).outcome == "confirmed"


def test_released_certificate_of_a_game_with_no_stock_still_checks():
    claim = solver.Result(solver.deal("mop", 836419), "unwinnable")
    proof = DATA / "format-1/mrs-mop-836419.proof.gz"
    assert solver.verify(claim, proof=proof).outcome == "confirmed"


def test_borrowed_certificate_is_not_confirmed():
    solver.solve(lost := solver.deal("mop", 4), proof="lost.gz")
    for other in (solver.deal("mop", 7), replace(lost, rules=solver.Rules(removal="manual"))):
        assert (
            solver.verify(solver.Result(other, "unwinnable"), proof="lost.gz").outcome
            != "confirmed"
        )
    # Nor does it help to forge the header and the start.
    won = solver.deal("mop", 1)
    start = "/".join(["0", *("0 " + "".join(column) for column in won.columns)])
    for kind in ("held", "position"):
        assert not is_proof(won, [[kind, start], *certificate_of(lost, Limits())])


def test_damaged_or_truncated_file_is_not_confirmed(saved):
    result, chance = solver.solve(solver.deal("mop", 233), proof="lost.gz"), random.Random(0)
    whole = Path("lost.gz").read_bytes()
    broken = [whole[:size] for size in range(0, len(whole), 37)] + [
        whole[:-1],
        b"{}",
        gzip.compress(b"[]"),
    ]
    for at in chance.sample(range(40, len(whole) - 9), 60):
        broken.append(whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :])
    for content in broken:
        with suppress(solver.InputError):
            assert solver.verify(result, proof=saved(content, "broken")).outcome == "unconfirmed"


def test_certificate_needs_each_of_its_outlines():
    for position in (solver.deal("mop", 7), solver.deal("mop", 109)):
        clauses = list(certificate_of(position, Limits()))
        needed = [i for i, clause in enumerate(clauses) if clause[0] in ("outline", "held")]
        assert len(needed) > 5
        assert not any(is_proof(position, clauses[:i] + clauses[i + 1 :]) for i in needed)


def mutated(value, chance):
    """With one number changed, or one item dropped, somewhere within."""
    if not isinstance(value, list) or not value:
        return chance.choice([None, -1, 0, 1, 2, 9, "x", []])
    at = chance.randrange(len(value))
    inner = [] if chance.random() < 0.2 else [mutated(value[at], chance)]
    return value[:at] + inner + value[at + 1 :]


def test_neither_a_lost_twins_proof_nor_any_mutation_of_it_makes_a_winnable_position_lost():
    """Twins differ only in their rules or their stock's order, so the proof of one nearly fits."""
    chance, tried = random.Random(1), 0
    for lost in small_losses(800):
        own = replace(lost, rules=replace(lost.rules, removal="manual", dealing="relaxed"))
        twins = [
            own,
            *(replace(lost, stock=tuple(chance.sample(lost.stock, len(lost.stock)))) for _ in "12"),
        ]
        for won in (twin for twin in twins if exhaust(twin, 2000, prunes=False)):
            clauses = list(certificate_of(lost, Limits()))
            assert not is_proof(won, clauses)
            assert not any(is_proof(won, mutated(clauses, chance)) for _ in range(20))
            tried += 1
    assert tried > 20


def test_valid_certificate_is_refused_once_it_is_damaged():
    """A few changes do no harm, such as to the column that only orders equal cards."""
    chance, tried, survivors = random.Random(1), 0, 0
    for lost in itertools.islice(small_losses(600), 60):
        clauses = list(certificate_of(lost, Limits()))
        assert is_proof(lost, clauses)
        ranks = [n for n, clause in enumerate(clauses) if clause[0] == "rank" and clause[5]]
        for n in chance.sample(ranks, min(5, len(ranks))):
            fewer = [*clauses[n][:5], clauses[n][5][1:]]
            survivors += is_proof(lost, [*clauses[:n], fewer, *clauses[n + 1 :]])
            tried += 1
        survivors += sum(is_proof(lost, mutated(clauses, chance)) for _ in range(5))
        tried += 5
    assert tried > 400 and survivors < tried / 10


# Each is a file, its text, and that text with a fault. FAULT is 1 while that fault is switched on.
FAULTS = {
    "closing forgets new parents": (
        "outline",
        "|= ROWS[movers] & bare * EACH_BYTE",
        "{} * (FAULT == 0)",
    ),
    "closing forgets bare cards": ("outline", "|= bare << BARE", "|= bare * (FAULT == 0) << BARE"),
    "closing forgets empty columns": ("outline", "grounds * movers", "{} * (FAULT == 0)"),
    "closing loses a spare": ("outline", "room = outline.spare + roomy", "{} - FAULT"),
    "unbreaking forgets parents": (
        "outline",
        "marked(outline, rank + 1, BARE) * EACH_BYTE",
        "{} * (FAULT == 0)",
    ),
    "unbreaking drops pairs in suit": (
        "outline",
        "&= outline.alike[rank - 1]",
        "{} * (FAULT == 0)",
    ),
    "merging drops its own pairs": (
        "known",
        "|= kept.parents[index]",
        "{}; outline.parents[index + 1] &= kept.parents[index] | FAULT - 1",
    ),
    "a smaller outline counts as holding": ("known", "& ~kept.parents[index]", "{} & FAULT - 1"),
    "dealing overlooks a way": ("relaxed_game", "outline.choice < outline.ways", "{} - FAULT"),
    "dealing skips too many ways": ("full_deal", "int(alike - way)", "{} + FAULT"),
    "covers are miscounted": (
        "covers",
        "least + cover.must,",
        "least + cover.must + FAULT * cover.may,",
    ),
    "the ends of piles are miscounted": (
        "covers",
        "most_lasts + cover.may_end",
        "{} * (FAULT == 0)",
    ),
    "digging forgets what it uncovers": (
        "starving",
        "cover.may_end - repaid",
        "({}) * (FAULT == 0)",
    ),
    "digging never repays a debt": ("starving", "index, debt - repaid", "{} * (FAULT == 0)"),
    "digging overlooks first cards": ("starving", "return firsts != 0", "{} and FAULT == 0"),
    "digging overlooks a short deal": (
        "starving",
        "if outline.deals_left:",
        "if outline.deals_left > FAULT:",
    ),
    "digging overlooks a finished run": ("starving", "suits = 15", "{} * (FAULT == 0)"),
    "a short deal forgets parents": (
        "short_deal",
        "ROWS[slot] & parents * EACH_BYTE",
        "{} * (FAULT == 0)",
    ),
    "a short deal forgets children": (
        "short_deal",
        "ROWS[children] & slot * EACH_BYTE",
        "{} * (FAULT == 0)",
    ),
    "tightening fills too many parents": (
        "scrutiny/tightening",
        "if popcount(children) == popcount(parents)",
        "{} or (FAULT and popcount(children) + 1 == popcount(parents))",
    ),
    "a moved card may not be bare": (
        "scrutiny/tightening",
        "if marked(outline, rank + 1, BARE) & card",
        "{} * (FAULT == 0)",
    ),
    "a case is overlooked": (
        "scrutiny/cases",
        "parent & ~parents_of(outline, rank, card)",
        "{} | FAULT * parent & parents_of(outline, rank, card) - 1",
    ),
}
MUTANTS = """
import ctypes, pickle
from llvmlite import binding
switch = ctypes.c_int64()
binding.add_symbol("planted_fault", ctypes.addressof(switch))
from solver.analysis.verify import certificate_of
from solver.checker.verify import check_loss
from solver.engine import schedule
from functools import partial
from solver.engine.strategy import Task
from solver.game.limits import Limits
from solver import deal
small, split = pickle.load(open("lost", "rb"))
cases = [(p, 0) for p in [deal("mop", seed) for seed in (7, 109, 245, 299, 1141)] + small]
cases += [(p, 10**9) for p in [deal("mop", seed) for seed in (102, 109)] + small]
cases = [(p, step, "proof") for p, step in cases] + [(p, 0, "scrutiny") for p in split]
def is_confirmed(position, step, finder):
    schedule.Task = partial(Task, starving_from=step)
    clauses = certificate_of(position, Limits(), finder=finder)
    return check_loss(position, clauses, Limits()).outcome == "confirmed"
for fault in range(COUNT + 1):
    switch.value = fault
    print(all(is_confirmed(*case) for case in cases))
"""
# An instruction that reads which fault is switched on, so that one build serves for all.
SWITCH = {
    "bits": """
def fault(_: int) -> int: ...
""",
    "building/instructions": """
@_instruction(bits.fault)
def _fault(builder, word):
    module = builder.module
    known = module.globals.get("planted_fault")
    return builder.load(known or ir.GlobalVariable(module, word.type, "planted_fault"))
""",
}


def kernels_file(name):
    return Path("solver/engine", f"{name}.py" if "/" in name else f"relaxed/{name}.py")


@pytest.mark.recompiles
def test_checker_catches_each_fault_planted_in_the_kernels(saved):
    shutil.copytree(ROOT / "solver", "solver", ignore=shutil.ignore_patterns("__pycache__"))
    for number, (name, right, wrong) in enumerate(FAULTS.values(), 1):
        source = (path := kernels_file(name)).read_text()
        assert source.count(right) == 1, right
        planted = wrong.format(right).replace("FAULT", f"int(fault(0) == {number})")
        path.write_text(source.replace(right, planted))
    for name in {name for name, _, _ in FAULTS.values()}:
        with open(kernels_file(name), "a") as file:
            file.write("from solver.engine.runtime.bits import fault\n")
    for name, code in SWITCH.items():
        with open(f"solver/engine/runtime/{name}.py", "a") as file:
            file.write(code)
    late = (p for p in late_positions("spiderette", 150) if exhaust(p, 3000, False) is False)
    saved(pickle.dumps(([*small_losses(300), *late], losses_by_cases())), "lost")
    command = [sys.executable, "-c", MUTANTS.replace("COUNT", str(len(FAULTS)))]
    passed = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert dict(zip(["no fault", *FAULTS], passed, strict=True)) == {
        "no fault": "True"
    } | dict.fromkeys(FAULTS, "False")


@pytest.mark.parametrize("starving_from", [0, 2000])
def test_reasons_hold_in_every_reachable_position(monkeypatch, starving_from):
    monkeypatch.setattr("solver.engine.schedule._STARVING_FROM", starving_from)
    claims = Counter()
    for position in small_losses(900, first=2000):
        if (positions := reachable(position, 300)) is None:
            continue
        result, cards = decide(position, Limits()), len([*cards_of(position)])
        for other in positions:
            for start, column, covered in zip(
                position.columns, other.columns, result.covered, strict=True
            ):
                assert not covered or column[: covered + 1] == start[: covered + 1]
            assert all(other.columns) or "emptied" not in result.why
            is_short = len([*cards_of(other)]) < cards or any(
                isinstance(m, solver.Remove) for m in other.legal_moves()
            )
            assert not is_short or "no suit" not in result.why
        assert result.cause.covered_cards == sum(result.covered)
        assert not result.cause.never_empties or all(all(other.columns) for other in positions)
        assert result.cause.no_move == (len(positions) == 1)
        claims.update(word for word in ("emptied", "no suit", "never move") if word in result.why)
    assert len(claims) == 3 and min(claims.values()) > 20


def test_too_few_cards_to_deal_is_the_reason_given(cli):
    for command in ("solve", "hint"):
        arguments = command, "--file", DATA / "typed/too-few-to-deal.txt"
        why = cli(*arguments, "--json").json["why"]
        assert why.startswith("Three cards cannot fill ten columns") and why in cli(*arguments).out


def refusal(position, clauses, **limits):
    found = check_loss(position, clauses, Limits(**limits))
    assert found.outcome == "unconfirmed"
    return found.limit or found.reason


def test_clause_that_no_pack_could_give_is_refused_before_it_takes_room():
    position = solver.deal("spider", 1)
    chain = (["cover", number, 0, []] for number in itertools.count())
    assert "malformed clause ['cover', 109," in refusal(position, chain)
    for clause in (
        ["rank", [[1, 0]] * 9, [], [], [], []],
        ["rank", [[1, 0]], [5], [], [], []],
        ["cover", 0, 0, [[[1, 1]] * 14]],
        ["cover", -1, 0, []],
        ["position", "0/0 " + "AS" * 500],
    ):
        assert "malformed" in refusal(position, [clause])


def test_memory_counts_what_the_clauses_hold():
    pile = [[rank, 1] for rank in range(13, 0, -1)]
    covers = (["cover", 0, 0, [pile] * 90] for _ in range(100))
    assert refusal(solver.deal("spider", 1), covers, memory=8 << 20) == "memory"


def test_countless_ways_to_deal_are_ruled_out_together():
    """Each of ten columns may hold any piece of one run, which makes 10**10 ways or so."""
    clauses = Clauses(position := solver.deal("spider", 1))
    for rank in range(13):
        clauses.add_rank([[1 << rank % 2, 0]], [0], [0], [0], [[0, 0]] * (rank < 12))
    outline = clauses.outline(5, [None] * 10, list(range(1, 14)), [[]] * 5)
    assert any(itertools.islice(dealt(outline, position.stock[:10], True), 1000))


def test_released_certificate_with_a_short_deal_is_confirmed():
    claim = solver.Result(solver.deal("spiderette", 352), "unwinnable")
    file = DATA / "format-1/spiderette-352.proof.gz"
    with reading_proof(file) as (_, clauses):
        assert ["singly"] not in list(clauses)
    assert solver.verify(claim, proof=file).outcome == "confirmed"


def test_clock_is_kept_within_one_outline(monkeypatch):
    def endless(*_):
        return itertools.repeat(None)

    monkeypatch.setattr("solver.checker.certificate.dealt", endless)
    with reading_proof(FRESH_LOSS) as (position, clauses):
        assert refusal(position, clauses, timeout=3) == "timeout"


def test_fuzzed_certificate_file_gives_an_answer_or_an_input_error(saved):
    chance, lost = random.Random(2), solver.deal("spiderette", 352)
    result = solver.solve(lost, proof="lost.gz")
    lines = [
        json.loads(line) for line in gzip.decompress(Path("lost.gz").read_bytes()).splitlines()
    ]
    junk = [1e999, 2**70, -1, True, 0.5, "", "0/", {}, [[]], [None] * 13, "9" * 5000]

    def damaged(value):
        if not isinstance(value, list | dict) or not value or chance.random() < 0.2:
            return chance.choice(junk)
        key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        copy = value.copy()
        copy[key] = damaged(value[key])
        return copy

    outcomes = Counter()
    for _ in range(300):
        at = chance.choice([0, chance.randrange(len(lines)), chance.randrange(len(lines))])
        text = "\n".join(map(json.dumps, [*lines[:at], damaged(lines[at]), *lines[at + 1 :]]))
        file = saved(gzip.compress(text.encode(), 1), "fuzzed")
        try:
            outcomes[solver.verify(result, proof=file, timeout=2).outcome] += 1
        except solver.InputError:
            outcomes["refused"] += 1
    assert outcomes["unconfirmed"] > 150 and outcomes["refused"] > 30
