import json
import os
import shutil
import signal
import subprocess
import threading
from typing import NamedTuple

import pytest
from playwright.sync_api import sync_playwright
from waitress.server import create_server

from bench.hosting import QUIET
from bench.page import settled
from solver.cli import main
from solver.engine.runtime.library import load_engine
from solver.service.page_server import application


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def pytest_configure(config):
    """The engine is built once, and the processes that run the tests load it. Those have a core
    each, so the matrix library's threads would only get in each other's way."""
    if not hasattr(config, "workerinput"):
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        load_engine()


def pytest_itemcollected(item):
    if "browser" in getattr(item, "fixturenames", ()):
        item.add_marker("site" if "built_site" in item.fixturenames else "browser")


@pytest.fixture(scope="session", autouse=True)
def interruptible():
    """A background job ignores Ctrl-C, and the processes that tests start would inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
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


@pytest.fixture
def start():
    """Starts processes, and ends those that a failing test leaves."""
    processes = []

    def launch(*command, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        processes.append(
            subprocess.Popen(command, text=True, start_new_session=True, **pipes, **options)
        )
        return processes[-1]

    yield launch
    for process in processes:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate()


@pytest.fixture(scope="module")
def browser():
    names = os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None and not os.environ.get("CI"):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="session")
def site():
    """One server for all tests: its address, and the applications that it serves, by their root."""
    apps = {}

    def route(environ, start_response):
        return apps[environ["PATH_INFO"].split("/")[1]](environ, start_response)

    server = create_server(route, host="127.0.0.1", port=0)
    threading.Thread(target=server.run, daemon=True).start()
    return f"http://127.0.0.1:{server.effective_port}", apps


@pytest.fixture
def visit(browser, site, cli, monkeypatch):
    """Runs the command, opens its page, and fails the test on any fault in the browser."""
    (address, apps), faults = site, []

    def serve(coach, host, *_):
        apps[str(len(apps))] = application(coach, host, f"/{len(apps)}/")

    def open_page(*arguments, size=(1280, 800), **options):
        assert cli("coach", "--page", *arguments).status == 0
        viewport = {"width": size[0], "height": size[1]}
        page = browser.new_page(viewport=viewport, reduced_motion="reduce", **options)
        page.set_default_timeout(15_000)
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", faults.append)
        page.goto(f"{address}/{len(apps) - 1}/")
        settled(page)
        return page

    monkeypatch.setattr("solver.cli.coach.serve", serve)
    yield open_page
    for context in browser.contexts:
        context.close()
    assert not faults
