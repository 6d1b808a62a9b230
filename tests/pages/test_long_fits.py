"""What a visitor sees when the server lacks the memory, and when a fit is taken further."""

import pytest

from core.classification.logitboost.model import Stages
from pages.controls import uploads
from pages.server import worker
from tests.pages.visitor import Visitor


@pytest.fixture
def full_server(monkeypatch):
    def fill():
        monkeypatch.setattr(worker.BUDGET, "limit", 0)
        monkeypatch.setattr(worker, "SMALL_BYTES", 0)

    return fill


def test_a_fit_that_has_no_room_is_refused_and_can_be_started_later(survey, full_server, monkeypatch):
    visitor = Visitor().upload(survey)
    full_server()
    assert "MB of memory, and the server has 0 MB free" in visitor.go("classification").text
    monkeypatch.undo()
    assert "Models compared" in visitor.click("Start again").text


def test_an_upload_that_has_no_room_is_let_go_and_loses_nothing(survey, full_server, monkeypatch):
    visitor = Visitor().upload(survey, "first.csv")
    before = visitor.workspace
    full_server()
    forgotten = []
    monkeypatch.setattr(uploads, "forget_upload", forgotten.append)
    assert "“second.csv” was not read. This needs about" in visitor.upload(survey.head(50), "second.csv").text
    assert len(forgotten) == 1
    assert visitor.workspace == before
    assert set(visitor.own.files) == before.digests


def test_more_rounds_go_on_from_the_last_and_the_logits_terms_boost_nothing(survey, monkeypatch):
    visitor = Visitor().upload(survey).go("classification").set("Rounds to fit", 20)
    visitor.set("Seed", 1)
    rounds, advance = [], Stages.advance
    monkeypatch.setattr(Stages, "advance", lambda *a: rounds.append(a[2]) or advance(*a))
    visitor.set("Rounds to fit", 50)
    assert set(rounds) == {30}
    rounds.clear()
    assert "a²" in visitor.set("Add the square of", ["a"]).tab("Models").text
    assert not rounds


def test_a_curve_that_still_rises_offers_more_rounds_and_one_that_has_turned_does_not():
    visitor = Visitor("classification", "rounds=4").click("Fit twice as many")
    assert visitor.widget("Rounds to fit").value == 8
    assert "still improving" not in visitor.set("Rounds to fit", 200).text
