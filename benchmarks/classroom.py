"""A class on one server, on loopback."""

import asyncio
import resource
import time
from collections.abc import Sequence

import numpy as np
import pandas as pd
import psutil

from core.tables.export import to_csv
from tests.browser.driving import SHARED, Server, serving

from .measuring import duration, heading, row, simulated
from .students import student

VISITORS, UPLOADERS = 30, 5
PAGES = ["regression", "pca", "classification"]
CAP_BYTES = 4 * 2**30
# The uploads come from no page, and so have no token against forgery.
COMMAND = (*SHARED, "--server.disconnectedSessionTTL=5", "--server.enableXsrfProtection=false")

Attendance = tuple[list[float], int]  # the times, and the number of errors


async def attend(server: Server, seed: int, pace: float, until: asyncio.Event) -> Attendance:
    async with student(server, seed) as own:
        times: list[float] = []
        await asyncio.sleep(own.random.uniform(0, 3 * pace))
        await own.open(PAGES[seed % 3])
        while not until.is_set():
            await asyncio.sleep(max(own.random.uniform(0.5, 1.5) * pace - sum(times[-1:]), 0))
            times.append(await asyncio.wait_for(own.act(), 60))
        return times, own.errors


async def classify_upload(server: Server, content: bytes) -> Attendance:
    async with student(server, 0) as own:
        await own.upload(content)
        seconds = await own.open("classification")
        return [seconds], own.errors + ("Shapes" not in own.tabs)


async def scene(name: str, server: Server, visitors: int, pace: float = 1, uploads: Sequence[bytes] = ()) -> None:
    """It lasts until every upload is fitted, or else for 20 seconds."""
    over, process, sizes = asyncio.Event(), psutil.Process(server.pid), []
    clicking = asyncio.gather(*(attend(server, seed, pace, over) for seed in range(visitors)))
    fitting = asyncio.gather(*[classify_upload(server, content) for content in uploads] or [asyncio.sleep(20)])
    while not fitting.done():
        sizes.append(process.memory_info().rss)
        await asyncio.sleep(0.05)
    over.set()
    clicked, fitted = await clicking, await fitting if uploads else []
    times = [seconds for own, _ in clicked for seconds in own]
    waits = map(duration, np.quantile(times, [0.5, 0.95])) if times else "––"
    slowest_fit = duration(max(own[0] for own, _ in fitted)) if fitted else "–"
    errors = sum(count for _, count in (*clicked, *fitted))
    row(name, len(times), *waits, errors, slowest_fit, f"{max(sizes) / 1e6:,.0f}")


def many_levels(n_rows: int = 210_000) -> bytes:
    random = np.random.default_rng(0)
    codes = random.integers(45, size=(n_rows, 10))
    score = random.normal(size=(10, 45))[np.arange(10), codes].sum(axis=1) + random.logistic(size=n_rows)
    names = np.array([f"{first}{second}n" for first in "bdfgklmps" for second in "aeiou"])
    levels = pd.DataFrame(names[codes]).add_prefix("town")
    return levels.assign(outcome=np.where(score > 0, "yes", "no")).to_csv(index=False).encode()


def main() -> None:
    heading("Scene", "Actions", "Median", "95th percentile", "Errors", "Slowest fit", "Server's peak MB")
    tables = [to_csv(simulated(100_000, 20, seed=seed).drop(columns="y").round(3)) for seed in range(UPLOADERS)]
    with serving(COMMAND, CHALKSTAT_MEMORY_MB=str(0.75 * CAP_BYTES / 2**20)) as server:
        resource.prlimit(server.pid, resource.RLIMIT_DATA, (CAP_BYTES, CAP_BYTES))
        asyncio.run(scene("Three visitors, warming up", server, 3, pace=0.2))
        asyncio.run(scene(f"{VISITORS} visitors, an action every two seconds", server, VISITORS, pace=2))
        asyncio.run(scene(f"{VISITORS} visitors, an action a second", server, VISITORS))
        for pace, words in [(2, "every two seconds"), (1, "a second")]:
            name = f"{VISITORS} visitors, an action {words}; {UPLOADERS} of them fit 100,000 × 20"
            asyncio.run(scene(name, server, VISITORS - UPLOADERS, pace, tables))
        time.sleep(8)
        asyncio.run(scene("One visitor, after all have left", server, 1))
    with serving(COMMAND) as server:
        asyncio.run(scene("A new server fits ten 45-level columns (9 MB)", server, 0, uploads=[many_levels()]))
