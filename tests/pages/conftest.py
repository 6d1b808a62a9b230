import plotly.graph_objects as go
import pytest

from pages.charts import style


@pytest.fixture(autouse=True)
def validated_figures(monkeypatch):
    """The app skips Plotly's validation for speed, so the tests do it."""

    class Validating:
        @staticmethod
        def Figure(*arguments, **_):  # noqa: N802
            return go.Figure(*arguments)

    monkeypatch.setattr(style, "go", Validating)
