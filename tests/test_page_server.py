"""The server of the coach's page, and how it tells where it is."""

import random
import re
import socket
from types import SimpleNamespace

import click
import pytest
import segno

import solver
from solver.cli.qr_code import qr_code
from solver.service import page_server
from solver.service.addresses import network_addresses
from solver.service.page_server import application

CALL = {"jsonrpc": "2.0", "id": 1, "method": "coach"}


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        ({"json": CALL}, 200),
        ({"json": CALL, "headers": {"Origin": "http://localhost"}}, 200),
        ({"json": CALL, "headers": {"Origin": "http://elsewhere.test"}}, 403),
        ({"json": CALL, "headers": {"Origin": "null"}}, 403),
        ({"json": CALL, "headers": {"Host": "elsewhere.test"}}, 403),
        ({"data": "{}", "content_type": "text/plain"}, 415),
    ],
    ids=str,
)
def test_other_sites_are_refused(request_, status):
    client = application(solver.Coach(), "127.0.0.1").test_client()
    assert client.post("/call", **request_).status_code == status


def test_page_that_others_can_reach_is_behind_a_secret(cli, monkeypatch):
    """The listener is this machine's own, and only says that it is on the network."""

    class Listener(socket.socket):
        def getsockname(self):
            return "192.0.2.7", 8642

    apps = []
    # Seeded, since the QR code of a secret has from about 85 to 115 full blocks.
    monkeypatch.setattr("secrets.token_bytes", random.Random(1).randbytes)
    monkeypatch.setattr(page_server.socket, "create_server", lambda *_, **__: Listener())
    stopped = type("Server", (), {"run": lambda _: None})()
    monkeypatch.setattr(
        "waitress.server.create_server", lambda app, **_: apps.append(app) or stopped
    )
    runs = [cli("coach", "--page", "--host", "192.0.2.7").err for _ in range(2)]
    root, other = (err.partition("8642")[2].split()[0] for err in runs)
    client = apps[0].test_client()
    assert len(root) > 20 and root != other and runs[0].count("█") > 100
    assert click.unstyle(qr_code(f"http://192.0.2.7:8642{root}", "utf-8")) in runs[0]
    assert client.get(root).status_code == client.post(f"{root}call", json=CALL).status_code == 200
    for path in ("/", "/main.js", "/call", other):
        for reply in (client.get(path), client.post(path, json=CALL)):
            assert reply.status_code == 404 and root not in reply.text


def test_port_in_use_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = cli("coach", "--page", "--port", taken.getsockname()[1])
    assert ran.status == 2 and "cannot serve on 127.0.0.1" in ran.err


def test_only_the_pages_own_parts_and_methods_are_served():
    client = application(solver.Coach(), "127.0.0.1").test_client()
    assert client.get("/main.js").mimetype == "text/javascript"
    assert client.get("/..%2Fpage.py").status_code == 404
    assert client.post("/call", json=CALL | {"method": "batch"}).json["error"]["code"] == -32601


def test_wifi_comes_before_a_vpn_or_wsl(monkeypatch):
    cards = {
        "lo": "127.0.0.1",
        "vEthernet (WSL)": "172.28.0.1",
        "tun0": "10.8.0.2",
        "NordLynx": "192.168.0.2",
        "Ethernet": "192.168.0.1",
        "Wi-Fi": "10.0.0.23",
    }
    family = socket.AF_INET
    own = {n: [SimpleNamespace(family=family, address=a, ptp=None)] for n, a in cards.items()}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: own)
    monkeypatch.setattr("psutil.net_if_stats", lambda: {"Ethernet": SimpleNamespace(isup=False)})
    assert network_addresses(family) == ["10.0.0.23", "192.168.0.2", "10.8.0.2", "172.28.0.1"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_qr_code_is_black_on_white_whatever_the_terminals_colours(encoding):
    lines, rows = qr_code("http://10.0.0.23/", encoding).splitlines(), []
    for line in lines:
        if encoding == "utf-8":
            squares = re.fullmatch("\x1b\\[30m\x1b\\[107m(.*)\x1b\\[0m", line)[1]
            rows += [[int(square in dark) for square in squares] for dark in ("▀█", "▄█")]
        else:
            rows.append([int(colour == "40") for colour in re.findall(r"\[(40|107)m  ", line)])
    expected = [
        [*row] for row in segno.make("http://10.0.0.23/", micro=False).matrix_iter(border=2)
    ]
    assert rows[: len(expected)] == expected
