"""`cobweb serve`, and the methods behind it."""

import base64
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import solver
from solver.service import rpc
from solver.service.coaching import Coaching
from solver.service.functions import METHODS
from tests.support import COBWEB, DATA, ROOT

MOP = solver.to_json(solver.deal("mop", 1))
HARD = solver.to_json(solver.deal("spiderette", 48))


def request(method, id=1, **params):
    return json.dumps({"jsonrpc": "2.0", "id": id, "method": method, "params": params})


def reply(text, methods=METHODS):
    return json.loads(rpc.reply_to(rpc.parsed(text), methods))


def untimed(answer):
    return {key: value for key, value in answer.items() if "seconds" not in key}


@pytest.mark.parametrize(
    ("command", "params"),
    [
        ("deal spider 1 --suits 2", {"game": "spider", "seed": 1, "suits": 2}),
        ("hint mop 1 --max-nodes 9000", {"position": MOP, "max_nodes": 9000, "timeout": None}),
        ("solve --file mop --shorten 0", {"position": MOP}),
        ("count mop 1 --max-nodes 99", {"position": MOP, "max_nodes": 99}),
        ("batch mop --seeds 3-4", {"game": "mop", "seeds": "3-4", "jobs": 1}),
        ("bank mop --seeds 3-4", {"game": "mop", "seeds": "3-4", "jobs": 1}),
        ("solve --file mop --runs 1 --within 40", {"position": MOP, "runs": 1, "within": 40}),
        ("play spider 1 --effort 1", {"game": "spider", "seed": 1, "effort": 1}),
        ("review played", {"position": MOP, "moves": [{"from": 2, "to": 5}]}),
        ("verify played", {"result": {"position": MOP, "moves": [{"from": 2, "to": 5}]}}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_result_is_what_the_command_prints(cli, saved, command, params):
    saved(MOP, "mop"), saved({"position": MOP, "moves": [{"from": 2, "to": 5}]}, "played")
    printed = cli(*command.split(), "--json").json
    assert untimed(reply(request(command.split()[0], **params))["result"]) == untimed(printed)


def test_files_come_and_go_as_content():
    picture = base64.b64encode((DATA / "pictures/mrs-mop.png").read_bytes()).decode()
    assert reply(request("load", content=picture))["result"]["columns"] == MOP["columns"]
    assert reply(request("load", text=json.dumps(MOP)))["result"] == MOP
    assert "<!doctype html>" in reply(request("view", result=MOP))["result"]["html"]
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("text", "code", "cause"),
    [
        ("{", -32700, "not valid JSON"),
        (b"\xff", -32700, "UTF-8"),
        ("[" * 5000, -32700, "nested"),
        ("[]", -32600, "an object"),
        ('{"id": 1, "method": "deal"}', -32600, '"jsonrpc"'),
        ('{"jsonrpc": "2.0", "id": 1e999, "method": "deal"}', -32600, '"id"'),
        (request("report"), -32601, "no method 'report'"),
        ('{"jsonrpc": "2.0", "id": 1, "method": "deal", "params": []}', -32602, "by name"),
        (request("deal", game="spider"), -32602, '"seed" is missing'),
        (request("deal", game="spider", seed=1, suit=2), -32602, 'is "suits" meant'),
        (request("deal", game="spider", seed=1.5), -32602, "seed"),
        (request("hint", position=MOP, all="no"), -32602, "all: it must be true or false"),
        (request("hint", position={"columns": [["zz"]]}), -32602, "'zz' is not a card"),
        (
            request("review", position=MOP, moves=[{"from": 1, "to": 2}]),
            -32602,
            "move 1 is illegal",
        ),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_bad_message_gets_an_error_that_names_the_cause(text, code, cause):
    error = reply(text)["error"]
    assert error["code"] == code and cause in error["message"]


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("solve", {"position": MOP, "view": "new"}),
        ("solve", {"position": MOP, "proof": "new"}),
        ("solve", {"position": "mop"}),
        ("review", {"position": "mop"}),
        ("review", {"position": MOP, "moves": "moves"}),
        ("verify", {"result": "mop"}),
        ("verify", {"result": MOP, "deals": "mop"}),
        ("view", {"result": MOP, "out": "new"}),
        ("load", {"path": "mop"}),
        ("batch", {"deals": "mop"}),
        ("batch", {"game": "mop", "seeds": "seeds"}),
        ("batch", {"game": "mop", "seeds": "@seeds"}),
        ("batch", {"game": "mop", "seeds": [1], "out": "new"}),
        ("play", {"game": "spider", "seeds": [1], "scheduler": "tcp://127.0.0.1:1"}),
    ],
    ids=lambda value: str([*value][-1]) if isinstance(value, dict) else value,
)
def test_no_call_touches_a_file_that_its_caller_names(saved, method, params):
    saved(MOP, "mop"), saved("2 5", "moves"), saved("1", "seeds")
    assert reply(request(method, **params))["error"]["code"] == -32602
    assert not Path("new").exists()


def test_games_are_kept_apart_saved_and_opened():
    methods = Coaching().methods

    def call(method, **params):
        return reply(request(method, **params), methods)["result"]

    prompt = call("coach", name="a", command={"do": "try-example"})
    done = next(choice["command"] for choice in prompt["choices"] if choice["rank"] == "main")
    after = call("coach", name="a", command=done, stamp=prompt["stamp"])
    assert call("coach", name="b")["topic"] == "start" and after["table"] != prompt["table"]
    call("coach.open", name="b", saved=call("coach.save", name="a"))
    assert call("coach", name="b")["question"] == after["question"]
    wrong = reply(request("coach", command={"do": "follow", "step": 1}), methods)
    assert "no field 'step'" in wrong["error"]["message"]


@pytest.fixture
def server(start):
    process = start(*COBWEB, "serve", stdin=subprocess.PIPE)

    def send(*lines):
        print(*lines, sep="\n", file=process.stdin, flush=True)

    return send, map(json.loads, process.stdout)


def test_lines_are_served_in_order_until_the_input_ends():
    deal = request("deal", "last", game="mop", seed=1)
    unnamed = json.dumps({"jsonrpc": "2.0", "method": "deal", "params": {"game": "mop", "seed": 1}})
    batch = request("batch", 3, game="mop", seeds=[1, 2], jobs=2)
    lines = "\ufeffnonsense\r", "", unnamed, f"[{batch}, {unnamed}, 7]", "x" * (49 << 20), deal
    ran = subprocess.run([*COBWEB, "serve"], input="\n".join(lines).encode(), capture_output=True)
    replies = [own for own in map(json.loads, ran.stdout.splitlines()) if "method" not in own]
    bad, (rate, seven), long, last = replies
    assert (ran.returncode, ran.stderr, rate["result"]["winnable"]) == (0, b"", 2)
    assert [own["error"]["code"] for own in (bad, seven, long)] == [-32700, -32600, -32600]
    assert last == {"jsonrpc": "2.0", "id": "last", "result": MOP}


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("solve", {"position": HARD, "timeout": 600, "jobs": 2}),
        ("batch", {"game": "mop", "seeds": "0-999999", "jobs": 2, "timeout": 1}),
    ],
    ids=["solve", "batch"],
)
def test_long_call_reports_progress_and_is_cancelled_and_the_next_is_served(server, method, params):
    send, replies = server
    send(request(method, 1, **params), request("count", 2, position=HARD, timeout=600))
    news = next(replies)
    assert news["method"] == "progress" and news["params"]["id"] == 1
    cancels = ({"jsonrpc": "2.0", "method": "cancel", "params": {"id": n}} for n in (2, 1, 3))
    send(*map(json.dumps, cancels), request("hint", 3, position=MOP))
    first, second, third = (next(own for own in replies if "id" in own) for _ in range(3))
    assert first["error"]["code"] == second["error"]["code"] == -32800 and third["result"]["move"]
    assert method == "solve" or first["error"]["data"]["deals"] > 0


def test_manuals_example_for_node_gets_a_hint(saved):
    if not shutil.which("node") and not os.environ.get("CI"):
        pytest.skip("Node is not installed")
    (source,) = re.findall(
        r"```js\n(import \{ spawn.*?)```", (ROOT / "docs/authors.md").read_text(), re.S
    )
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    command = ["node", saved(source, "hints.mjs")]
    ran = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"PATH": path})
    hint = solver.hint(solver.deal("spider", 1, suits=2))
    assert ran.stdout.split() == ["winnable", str(hint.move.source), "to", str(hint.move.target)]
