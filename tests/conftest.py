import json
import os
import re
import shutil
import signal
import subprocess
from typing import NamedTuple

import pytest
from playwright.sync_api import sync_playwright

from solver.cli import main
from solver.engine.strategies import warm_up
from tests.page import settled
from tests.support import COBWEB

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def pytest_configure():
    """The first process compiles the kernels, and those that run the tests load them."""
    warm_up()


@pytest.fixture(scope="session", autouse=True)
def interruptible():
    """A background job ignores Ctrl-C, and the processes that tests start would inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cli(capsys):
    """Runs a command in this process."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return run


@pytest.fixture
def saved(tmp_path):
    """Writes bytes, text or JSON to a new file."""

    def save(content, name=None):
        path = tmp_path / (name or f"file{len(list(tmp_path.iterdir()))}")
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return save


@pytest.fixture(scope="module")
def browser():
    names = os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None and not os.environ.get("CI"):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(browser):
    """Starts the command, opens its page, and fails the test on any fault in the browser."""
    servers, faults = [], []

    def open_page(*arguments, size=(1366, 768)):
        command = [*COBWEB, "coach", "--page", "--port", "0", *arguments]
        servers.append(subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
        address = next(m[0] for x in servers[-1].stderr if (m := re.search(r"http://\S+", x)))
        assert address.startswith("http://127.0.0.1:")
        viewport = {"width": size[0], "height": size[1]}
        page = browser.new_page(viewport=viewport, reduced_motion="reduce")
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", faults.append)
        page.goto(address)
        settled(page)
        return page

    yield open_page
    for server in servers:
        server.kill()
        server.communicate()
    assert not faults
