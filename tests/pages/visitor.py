"""One visitor of the app, without a browser."""

import html
import json
import re
from pathlib import Path
from urllib.parse import parse_qs

from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

APP = str(Path(__file__).parents[2] / "app.py")
TABS = {
    "data": ["Table", "Columns", "Filter", "Correlations", "Plot"],
    "regression": ["Estimates", "Matrices", "Try it", "Diagnostics", "Predict"],
    "pca": ["How many", "Variables", "Cases", "Talent × load", "Two formulations"],
    "classification": ["Compare", "At this round", "Models", "Predict"],
}


def plain(markdown):
    return re.sub(r"\\(.)", r"\1", markdown).replace("\u2060", "")


class Visitor:
    def __init__(self, page="data", link=""):
        self.app = AppTest.from_file(APP, default_timeout=120)
        self.app.query_params.update(parse_qs(link, keep_blank_values=True))
        self.go(page)

    def run(self):
        self.app.run()
        assert not self.app.exception, "\n".join([self.app.exception[0].message, *self.app.exception[0].stack_trace])
        return self

    def go(self, page):
        # AppTest's own switch_page knows only pages that are files.
        self.app._page_hash = calc_hash(page)
        return self.run()

    def widget(self, label):
        kinds = "selectbox multiselect toggle radio slider select_slider number_input text_input button"
        found = [w for kind in kinds.split() for w in getattr(self.app, kind) if plain(w.label) == label]
        assert found, f"no widget labelled {label}"
        return found[0]

    def set(self, label, value):
        self.widget(label).set_value(value)
        return self.run()

    def click(self, label):
        self.widget(label).click()
        return self.run()

    def tab(self, name):
        key = next(key for key in self.app.session_state.to_dict() if key.endswith(".tab"))
        self.app.session_state["choices"][key.removesuffix(".tab")]["tab"] = [name]
        return self.run()

    def upload(self, content, name="table.csv"):
        content = content.to_csv(index=False) if hasattr(content, "to_csv") else content
        self.app.file_uploader[0].set_value(
            (name, content.encode() if isinstance(content, str) else content, "text/csv")
        )
        return self.run()

    @property
    def text(self):
        """All the words and figures on the page."""
        bodies = [element.proto.body for element in self.app.html if not element.proto.body.startswith("<style")]
        words = [html.unescape(re.sub(r"<[^>]*>", " ", body)) for body in bodies]
        alerts = [*self.app.error, *self.app.warning, *self.app.info, *self.app.caption, *self.app.latex]
        return re.sub(r"\s+", " ", " ".join([*words, *(plain(alert.value) for alert in alerts)]))

    @property
    def figures(self):
        return {metric.label: plain(metric.value) for metric in self.app.metric}

    @property
    def charts(self):
        """What each chart was sent."""
        return [json.loads(element.proto.json) for element in self.app.get("bidi_component")]

    @property
    def traces(self):
        contents = [json.loads(chart["content"]) for chart in self.charts if "content" in chart]
        return [trace for content in contents for panel in content["panels"] for trace in panel["data"]]

    @property
    def link(self):
        return dict(self.app.query_params)
