import threading
from concurrent.futures import CancelledError
from functools import partial

import pytest

from core.classification import comparison
from core.progress import checkpoint
from pages.server.jobs import Job, Jobs
from tests.pages.visitor import Visitor


def test_only_a_change_of_the_model_refits(survey, monkeypatch):
    fits, boost = [], comparison.boost
    monkeypatch.setattr(comparison, "boost", lambda *a, **k: fits.append(a[4].rounds) or boost(*a, **k))
    visitor = Visitor().upload(survey).go("classification")
    assert (
        visitor.choose(round=7).set("Plot", "log_loss").tab("At this round").app.subheader[-1].value
        == "What round 7 added"
    )
    visitor.go("pca").go("classification")
    assert fits.count(200) == 6
    visitor.set("Seed", 1)
    assert fits.count(200) == 12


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
