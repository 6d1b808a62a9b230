import threading
from concurrent.futures import CancelledError
from functools import partial

import pytest

from core.progress import checkpoint
from pages.server.jobs import Job, Jobs


def test_a_new_job_cancels_the_unfinished_one_of_its_page_alone():
    resume, own, finished = threading.Event(), Jobs(), []

    def work(name):
        resume.wait()
        checkpoint()
        finished.append(name)

    jobs = {page: Job("key", page, partial(work, page)) for page in ("pca", "regression")}
    own.by_slot.update(jobs)
    own.drop_unfinished("pca")
    resume.set()
    with pytest.raises(CancelledError):
        jobs["pca"].future.result(timeout=30)
    jobs["regression"].future.result(timeout=30)
    assert finished == list(own.by_slot) == ["regression"]
