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
        "easy wins": [311, 200, 420, 489, 1204, 1180],
        "one suit": 153,
        "losses": [(6083, 2019), (5286, 1222), (6077, 2013), (3026, 482), (37, 13), (2767, 223)],
        "elusive wins": [("best-first", 47544, 179), ("best-first", 55780, 89)],
        "late schedule": [
            ("best-first", 268191, 280),
            ("relaxation", 37350, 3999),
            ("relaxation", 37388, 6779),
            ("best-first", 57578, 100),
        ],
        "proofs across deals": [("relaxation", 62980, 3652), ("relaxation", 460, 273)],
        "depth-first proof": ("depth-first", 10203, 4091),
        "cases": ("scrutiny", 1168778, 169094),
        "two cores": ("relaxation", 2019),
        "beams": [121, 120],
        "shortest line": 14,
        "census": 74713,
        "blind plans": [(False, 178, 340744), (False, 70, 16195)],
    }
