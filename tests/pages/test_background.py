import threading

import pytest

from core.classification import comparison
from core.problems import Cancelled
from pages.widgets.background import Job
from tests.pages.visitor import Visitor


def test_only_a_change_of_the_model_refits(survey, monkeypatch):
    fits, boost = [], comparison.boost
    monkeypatch.setattr(comparison, "boost", lambda *a, **k: fits.append(a[4].rounds) or boost(*a, **k))
    visitor = Visitor().upload(survey).go("classification")
    scope = next(scope for scope in visitor.app.session_state["choices"] if scope.startswith("classification"))
    visitor.app.session_state["choices"][scope]["round"] = ["7"]
    assert visitor.tab("At this round").set("Plot", "log_loss").app.subheader[-1].value == "What round 7 added"
    visitor.go("pca").go("classification")
    assert fits.count(200) == 6
    visitor.set("Seed", 1)
    assert fits.count(200) == 12


def test_a_cancelled_job_stops_at_its_next_report():
    resume = threading.Event()
    job = Job("key", lambda progress: resume.wait() and progress(0.5))
    job.cancel()
    resume.set()
    with pytest.raises(Cancelled):
        job.future.result(timeout=30)
