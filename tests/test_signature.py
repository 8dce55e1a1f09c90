"""Counts that change with the weights or the search, and with nothing else."""

import solver
from solver.analysis.blind import play_blind


def solved(game, seed, **options):
    result = solver.solve(solver.deal(game, seed), **{"max_nodes": 3_000_000} | options)
    return result.method, result.nodes, result.exhausted or len(result.moves)


def signature():
    won = [solver.solve(solver.deal(game, 2)) for game in ("mop", "spider")]
    ending = won[0].position.play(*won[0].moves[:-14])
    blind = [play_blind(solver.deal(*deal), 3) for deal in (("spider", 1), ("spiderette", 2))]
    return {
        "easy wins": [solved(game, seed)[1] for game in ("mop", "spider") for seed in (1, 2, 3)],
        "one suit": solver.solve(solver.deal("spider", 1, suits=1)).nodes,
        "losses": [solved("mop", seed)[1:] for seed in (4, 7, 102, 109, 233, 310)],
        "elusive wins": [solved("mop", 55692), solved("spiderette", 128)],
        "late schedule": [
            solved("spider", 75313),
            *(solved("spiderette", seed) for seed in (68, 70, 83)),
        ],
        "proofs across deals": [solved("spider", 26303854), solved("spiderette", 352)],
        "depth-first proof": solved("mop", 1849),
        "cases": solved("mop", 173547),
        "two cores": solved("mop", 4, jobs=2)[::2],
        "beams": [len(solver.solve(w.position, shorten="brief").moves) for w in won],
        "shortest line": len(solver.solve(ending, optimal=True).moves),
        "census": solver.count(solver.deal("mop", 4)).positions,
        "blind plans": [(game.won, len(game.moves), game.nodes) for game in blind],
    }


def test_counts_are_the_signature():
    assert signature() == {
        "easy wins": [653, 269, 426, 621, 5187, 1289],
        "one suit": 153,
        "losses": [(10179, 2019), (6310, 1222), (7101, 2013), (5570, 482), (41, 13), (5311, 223)],
        "elusive wins": [("best-first", 44426, 179), ("best-first", 57272, 96)],
        "late schedule": [
            ("best-first", 178179, 279),
            ("relaxation", 38016, 3999),
            ("relaxation", 42520, 6776),
            ("best-first", 55339, 93),
        ],
        "proofs across deals": [("relaxation", 41492, 3652), ("relaxation", 746, 273)],
        "depth-first proof": ("depth-first", 12251, 4091),
        "cases": ("scrutiny", 1165044, 163484),
        "two cores": ("relaxation", 2019),
        "beams": [121, 120],
        "shortest line": 14,
        "census": 74713,
        "blind plans": [(False, 178, 340744), (False, 70, 16195)],
    }
