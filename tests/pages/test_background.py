"""Jobs: who cancels what, how they share the cores, and what memory they may have."""

import threading
import time
from concurrent.futures import wait
from functools import partial

import pytest

from core.numerics.threads import map_on_threads
from core.progress import Cancelled, checkpoint, reserve
from pages.server import worker
from pages.server.budget import MEGABYTE, Budget, NoRoom
from pages.server.cores import CLICKS_OF_A_CROWD, Cores
from pages.server.jobs import Job, Jobs
from pages.server.worker import Worker


def until(happened):
    deadline = time.monotonic() + 60
    while not happened():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def held_until(resume, result=None):
    while not resume.wait(0.005):
        checkpoint()
    checkpoint()
    return result


def test_a_new_job_cancels_the_unfinished_one_of_its_page_alone():
    resume, own = threading.Event(), Jobs()
    jobs = {page: own.find_or_start(page, "key", page, partial(held_until, resume, page)) for page in ("pca", "data")}
    own.find_or_start("another slot", "key", "pca", lambda: None)
    resume.set()
    wait([job.future for job in jobs.values()])
    assert jobs["pca"].future.cancelled()
    assert jobs["data"].result() == "data"


def test_identical_work_runs_once_and_stops_only_when_nobody_wants_it():
    resume, runs = threading.Event(), []

    def ask(key):
        return Jobs().find_or_start(
            "slot", key, "pca", lambda: runs.append(key) or held_until(resume, key), shared=True
        )

    leaving, staying, alone = ask("wanted by two"), ask("wanted by two"), ask("wanted by one")
    leaving.cancel()
    alone.cancel()
    until(alone.future.cancelled)
    resume.set()
    assert staying.result() == ask("wanted by two").result() == "wanted by two"
    with pytest.raises(Cancelled):
        leaving.result()
    assert ask("wanted by one").result() == "wanted by one"
    assert sorted(runs) == ["wanted by one", "wanted by one", "wanted by two"]


def test_six_long_jobs_with_threads_of_their_own_use_two_cores_between_them(monkeypatch):
    monkeypatch.setattr(worker, "TURN_SECONDS", 0)
    cores, busy, most, order = Cores(2), [], [], []

    def task(job):
        busy.append(job)
        most.append(len(busy))
        order.append(job)
        time.sleep(0.002)
        busy.remove(job)

    assert cores.borrow()
    assert cores.borrow()
    workers = [Worker(partial(map_on_threads, task, [job] * 40, 4), cores) for job in range(6)]
    until(lambda: all(each.held_up_by == "cores" for each in workers))
    cores.give_back()
    cores.give_back()
    assert [len(each.future.result(60)) for each in workers] == [40] * 6
    assert max(most) == 2
    assert set(order[: len(order) // 2]) == set(range(6))
    assert [cores.borrow() for _ in range(3)] == [True, True, False]


def test_small_work_needs_no_turn_and_shorter_work_has_the_next():
    cores, waiting, served = Cores(1), set(), []
    assert cores.borrow()
    assert Worker(lambda: checkpoint() or "small", cores).future.result(60) == "small"

    def queue(name, seconds_had):
        cores.take(seconds_had, lambda: waiting.add(name) or False)
        served.append(name)
        cores.give_back()

    for count, entry in enumerate([("long", 500), ("longer", 900), ("short", 0.3)], 1):
        threading.Thread(target=queue, args=entry).start()
        until(lambda count=count: len(waiting) == count)
    cores.give_back()
    until(lambda: len(served) == 3)
    assert served == ["short", "long", "longer"]


@pytest.mark.parametrize(("count", "lent"), [(1, 1), (2, 1), (8, 7)])
def test_a_crowd_of_clicks_keeps_a_core_from_long_work_if_there_is_another(count, lent):
    cores = Cores(count)
    for _ in range(CLICKS_OF_A_CROWD):
        cores.note_click()
    assert sum(cores.borrow() for _ in range(count)) == lent


def test_work_waits_for_memory_that_other_work_will_free_and_is_refused_what_never_fits():
    budget, resume = Budget(1_000 * MEGABYTE, lambda: 300 * MEGABYTE), threading.Event()

    def needing(megabytes):
        return Worker(lambda: reserve(megabytes * MEGABYTE) or held_until(resume, megabytes), Cores(2), budget)

    first = needing(500)
    until(lambda: first.bytes_asked)
    time.sleep(0.05)
    second, huge = needing(400), Job("key", "pca", needing(5_000))
    until(lambda: second.held_up_by == "memory" and huge.cancelled)
    with pytest.raises(Cancelled, match="needs about 5,000 MB of memory, and the server has 700 MB free"):
        huge.result()
    resume.set()
    assert (first.future.result(60), second.future.result(60)) == (500, 400)


def test_caches_give_way_before_work_is_refused_and_two_cannot_wait_for_each_other():
    held = {"uploads": 300, "caches": 400}
    budget = Budget(1_000, lambda: sum(held.values()))
    budget.ways_to_free = [lambda: held.pop("caches", None)]
    assert budget.grant("first", 300)
    assert "caches" in held
    assert budget.grant("first", 400)
    assert "caches" not in held
    assert budget.grant("second", 300)
    assert not budget.grant("first", 600)
    with pytest.raises(NoRoom):
        budget.grant("second", 701)
