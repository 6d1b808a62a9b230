import plotly.graph_objects as go
import pytest

from pages.document.charts.style import Figure


@pytest.fixture(autouse=True)
def validated_figures(monkeypatch):
    """The app skips Plotly's validation for speed, so the tests do it."""
    build = Figure.__init__

    def validating(figure, spec):
        go.Figure(spec)
        build(figure, spec)

    monkeypatch.setattr(Figure, "__init__", validating)
