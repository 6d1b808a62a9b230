"""A class on one server, on loopback. Each visitor speaks Streamlit's protocol, without the cost of a browser."""

import asyncio
import random
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from core.tables.export import to_csv
from tests.browser.driving import SHARED, Server, chromium, go, serving, upload

from .measuring import duration, heading, row, simulated

VISITORS = 30
PAGES = ["regression", "pca", "classification"]


class Student:
    def __init__(self, socket: Any, page: str, seed: int) -> None:
        self.socket, self.page, self.random = socket, page, random.Random(seed)
        self.widgets: list[tuple[str, Any]] = []
        self.tabs: list[str] = []
        self.errors = 0

    async def act(self) -> float:
        """Open a tab, flip a switch or move a slider at random, and time the rerun."""
        message = BackMsg()
        message.rerun_script.page_name = self.page
        if self.widgets:
            kind, widget = self.random.choice(self.widgets)
            state = message.rerun_script.widget_states.widgets.add(id=widget.id)
            if kind == "tabs":
                state.string_value = self.random.choice(self.tabs)
            elif kind == "checkbox":
                state.bool_value = self.random.random() < 0.5
            else:
                state.double_array_value.data.append(self.random.randint(int(widget.min), int(widget.max)))
        start, self.widgets, self.tabs = time.perf_counter(), [], []
        await self.socket.send(message.SerializeToString())
        while not (answer := ForwardMsg.FromString(await self.socket.recv())).HasField("script_finished"):
            element, block = answer.delta.new_element, answer.delta.add_block
            kind = element.WhichOneof("type")
            self.errors += kind == "exception"
            if block.HasField("tab_container"):
                self.widgets += [("tabs", block.tab_container)] * 3
            elif block.HasField("tab"):
                self.tabs.append(block.tab.label)
            elif kind == "checkbox" or (kind == "slider" and not element.slider.options):
                self.widgets.append((kind, getattr(element, kind)))
        return time.perf_counter() - start


async def attend(server: Server, seed: int, actions: int, pace: float) -> tuple[list[float], int]:
    async with connect(
        f"{server.url.replace('http', 'ws')}/_stcore/stream", subprotocols=["streamlit"], max_size=None, proxy=None
    ) as socket:
        student, times = Student(socket, PAGES[seed % 3], seed), []
        await asyncio.sleep(student.random.uniform(0, 3 * pace))
        await student.act()
        for _ in range(actions):
            await asyncio.sleep(max(student.random.uniform(0.5, 1.5) * pace - sum(times[-1:]), 0))
            times.append(await asyncio.wait_for(student.act(), 60))
        return times, student.errors


async def lecture(server: Server, visitors: int, actions: int, pace: float) -> list[tuple[list[float], int]]:
    return await asyncio.gather(*(attend(server, seed, actions, pace) for seed in range(visitors)))


def measure(name: str, server: Server, visitors: int, actions: int, pace: float = 1.0) -> None:
    results = asyncio.run(lecture(server, visitors, actions, pace))
    times = np.concatenate([own for own, _ in results])
    errors = sum(count for _, count in results)
    row(name, len(times), *map(duration, np.quantile(times, [0.5, 0.95])), errors, megabytes(server))


def megabytes(server: Server) -> str:
    return f"{psutil.Process(server.pid).memory_info().rss / 1e6:.0f}"


def main() -> None:
    heading("Scene", "Reruns", "Median", "95th percentile", "Errors", "Server MB after")
    with serving((*SHARED, "--server.disconnectedSessionTTL=5")) as server:
        measure("Three visitors, warming up", server, 3, 30, pace=0)
        measure(f"{VISITORS} visitors, an action every two seconds", server, VISITORS, 12, pace=2)
        measure(f"{VISITORS} visitors, an action a second", server, VISITORS, 20)
        with chromium() as browser, browser.new_page() as page, ThreadPoolExecutor(1) as other:
            page.set_default_timeout(120_000)
            page.goto(server.url)
            upload(page, to_csv(simulated(300_000, 20).round(3)))
            page.get_by_test_id("stTopNavLink").filter(has_text="Classification").click()
            page.get_by_text("Working:").wait_for()
            other.submit(measure, "10 visitors, while another fits 300,000 rows", server, 10, 8).result()
            go(page, "PCA")
        time.sleep(8)
        measure("One visitor, after all have left", server, 1, 20)
