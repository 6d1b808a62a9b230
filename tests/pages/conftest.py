import pickle

import plotly.graph_objects as go
import pytest

from pages.document.charts.style import Figure

_VALID = set()


def validate(spec):
    """Plotly is slow at it and figures have much in common, so it sees each property and value once."""

    def unseen(kind, properties):
        keys = {name: hash(pickle.dumps((kind, name, value))) for name, value in properties.items()}
        seen_now.update(keys.values())
        return {name: value for name, value in properties.items() if name == "type" or keys[name] not in _VALID}

    seen_now = set()
    traces = [unseen(trace.get("type"), trace) for trace in spec["data"]]
    # Without a template, Plotly would copy in its own large one.
    go.Figure(spec | {"data": traces, "layout": {"template": {}} | unseen("layout", spec["layout"])})
    _VALID.update(seen_now)


@pytest.fixture(autouse=True)
def validated_figures(monkeypatch):
    """The app skips Plotly's validation for speed, so the tests do it."""
    build = Figure.__init__

    def validating(figure, spec):
        validate(spec)
        build(figure, spec)

    monkeypatch.setattr(Figure, "__init__", validating)
