"""A server on loopback, and a Chromium to visit it. The benchmarks and the screenshots use these too."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]
CHROMIUM = os.environ.get("CHALKSTAT_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
STREAMLIT = (sys.executable, "-m", "streamlit", "run", str(ROOT / "app.py"))
# A second host name makes it a shared server, though it listens on loopback only.
SHARED = (*STREAMLIT, "--server.allowedHosts=127.0.0.1", "--server.allowedHosts=stats.example.edu")
IDLE = '[data-test-script-state="notRunning"]'
PATIENCE = int(os.environ.get("CHALKSTAT_TEST_TIMEOUT", "90"))  # seconds


@dataclass
class Server:
    url: str
    port: int
    pid: int
    folder: Path  # its working and temporary folder, with its log


@contextmanager
def serving(command=STREAMLIT, port=None, **environment):
    port = port or _free_port()
    with tempfile.TemporaryDirectory() as folder, (Path(folder) / "log").open("w") as log:
        options = ["--server.port", str(port), "--server.headless", "true"]
        environment = os.environ | {"TMPDIR": folder} | environment
        process = subprocess.Popen([*command, *options], cwd=folder, env=environment, stdout=log, stderr=log)
        try:
            while not _answers(port):
                assert process.poll() is None, (Path(folder) / "log").read_text()
                time.sleep(0.05)
            yield Server(f"http://127.0.0.1:{port}", port, process.pid, Path(folder))
        finally:
            process.kill()
            process.wait()


@contextmanager
def chromium():
    # Without a graphics card, the 3D charts need the software renderer.
    flags = ["--disable-quic", "--disable-background-networking", "--enable-unsafe-swiftshader"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


def settle(page):
    """Wait until the rerun that an action set off has ended."""
    page.wait_for_selector("h1")
    for _ in range(2):
        page.wait_for_timeout(250)
        page.wait_for_selector(IDLE)


def go(page, title):
    page.get_by_test_id("stTopNavLink").filter(has_text=title).click()
    page.wait_for_function("title => document.title.startsWith(title)", arg=title)
    settle(page)


def click(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).locator("visible=true").first.click()
    settle(page)


def pick(page, label, option):
    box = page.get_by_role("combobox", name=label)
    box.click()
    if not page.get_by_role("option").count():  # a box that had the focus already stays shut
        box.press("ArrowDown")
    page.get_by_role("option", name=option, exact=True).click()
    page.keyboard.press("Escape")
    settle(page)


def choose_file(page, content, name="table.csv"):
    page.locator("input[type=file]").first.set_input_files({"name": name, "mimeType": "text/csv", "buffer": content})


def upload(page, content, name="table.csv"):
    choose_file(page, content, name)
    page.get_by_text(re.compile(r"Read \d|Opened the project")).first.wait_for()
    settle(page)


def open_last_cell_of_first_row(page):
    """Returns the box to type in."""
    grid = page.get_by_test_id("stDataFrame").locator("visible=true").first
    grid.scroll_into_view_if_needed()
    editor = page.locator("input.gdg-input")
    # The grid is a canvas, with no sign of being ready for a click.
    for _ in range(20):
        grid.click(position={"x": grid.bounding_box()["width"] - 40, "y": 52}, delay=100)
        page.wait_for_timeout(700)
        if editor.count():
            break
    return editor


def edit_last_cell_of_first_row(page, value):
    open_last_cell_of_first_row(page).fill(value, timeout=5_000)
    page.wait_for_timeout(500)
    page.keyboard.press("Enter")
    settle(page)


def _answers(port):
    connection = HTTPConnection("127.0.0.1", port, timeout=5)
    try:
        connection.request("GET", "/_stcore/health")
        return connection.getresponse().status == 200
    except OSError:
        return False
    finally:
        connection.close()


def _free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
