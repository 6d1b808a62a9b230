"""One visitor of the app, without a browser."""

import html
import json
import re
from base64 import b64decode
from functools import partial
from pathlib import Path
from unittest.mock import patch
from urllib.parse import parse_qs

from streamlit import config
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from core.tables.steps import with_step
from pages.controls import folds
from pages.server.visitor import Proposal
from pages.workspace.dataset import open_dataset
from pages.workspace.link import tab_id

APP = str(Path(__file__).parents[2] / "app.py")
PAGES = ["data", "regression", "pca", "classification"]


def plain(markdown):
    return re.sub(r"\\(.)", r"\1", markdown).replace("\u2060", "")


class Visitor:
    def __init__(self, page="data", link=""):
        config.set_option("client.showErrorDetails", "full")
        self.app = AppTest.from_file(APP, default_timeout=120)
        # Given none, AppTest searches every installed package for components, which takes longer than most pages.
        self.app._bidi_component_manager = BidiComponentManager()
        self.app.query_params.update(parse_qs(link, keep_blank_values=True))
        self.grids = {}
        self.go(page)

    def run(self, widget_states=None):
        self.downloads, register = {}, MediaFileManager.add_deferred

        def noting(manager, build, *arguments, file_name, **more):
            self.downloads[file_name] = build
            return register(manager, build, *arguments, file_name=file_name, **more)

        # AppTest cannot open an expander or a popover, so all stand open.
        with patch.object(MediaFileManager, "add_deferred", noting), patch.object(folds, "_if_open", lambda fold: fold):
            if widget_states is None:
                self.app.run()
            else:
                self.app._run(widget_states)
        for element in self.app.html:
            for name, content in re.findall(r'data-file="([^"]*)" data-base64="([^"]*)"', element.proto.body):
                self.downloads[name] = (
                    b64decode(content).decode if name.endswith(".tex") else partial(b64decode, content)
                )
        assert not self.app.exception, "\n".join([self.app.exception[0].message, *self.app.exception[0].stack_trace])
        return self

    def go(self, page):
        # AppTest's own switch_page knows only pages that are files.
        self.page, self.app._page_hash = page, calc_hash(page)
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

    def tab(self, title):
        """AppTest cannot click a tab."""
        assert title in self.tabs, f"no tab {title} among {self.tabs}"
        self.own.change("", self.workspace.at_tab(self.page, tab_id(title)))
        return self.run()

    def choose(self, **choices):
        """For what only a browser component can set."""
        self.own.change("A choice", self.workspace.with_table(self.table.choosing(self.page, choices)))
        return self.run()

    def add_step(self, step):
        """As a control of the Data page would, from any page."""
        prepared = open_dataset(self.table, self.own.files).prepared
        self.own.proposal = Proposal(
            "A step", self.table, lambda work: work.with_steps(with_step(work.steps, step)), prepared
        )
        return self.run()

    def edit(self, row, column, value, grid=0):
        """Type in a cell of an editable grid."""
        element = [frame for frame in self.app.dataframe if frame.proto.editing_mode][grid]
        labels = {config.get("label"): name for name, config in json.loads(element.proto.columns).items()}
        edits = self.grids.setdefault(element.proto.id, {})
        edits.setdefault(str(row), {})[labels[column]] = value
        states = self.app._tree.get_widget_states()
        states.widgets.add(id=element.proto.id, string_value=json.dumps({"edited_rows": edits}))
        return self.run(states)

    def download(self, name):
        """The file of the download button whose file name contains `name`."""
        return next(build for file_name, build in self.downloads.items() if name in file_name)()

    def report(self):
        """The report's words and charts."""
        return re.sub(r"(?s)<script>.*", "", self.download("report.html"))

    @property
    def own(self):
        return self.app.session_state["visitor"]

    @property
    def workspace(self):
        return self.own.workspace

    @property
    def table(self):
        return self.workspace.table_on(self.page)

    @property
    def tabs(self):
        return [tab.label for tab in self.app.tabs]

    def upload(self, content, name="table.csv"):
        content = content.to_csv(index=False) if hasattr(content, "to_csv") else content
        box = self.app.file_uploader[0]
        # AppTest's own upload forgets the files that the box lists already.
        box._files = list(box._get_files_to_register())
        box.upload(name, content.encode() if isinstance(content, str) else content, "text/csv")
        return self.run()

    @property
    def text(self):
        """All the words and figures on the page."""
        bodies = [element.proto.body for element in self.app.html if not element.proto.body.startswith("<style")]
        words = [html.unescape(re.sub(r"<[^>]*>", " ", body)) for body in bodies]
        words += [text.value for text in self.app.text]
        alerts = [*self.app.error, *self.app.warning, *self.app.info, *self.app.caption, *self.app.latex]
        return re.sub(r"\s+", " ", " ".join([*words, *(plain(alert.value) for alert in alerts)]))

    @property
    def html(self):
        """The page's tables, sentences, alerts and key figures."""
        bodies = [element.proto.body for element in self.app.html]
        lines = [*self.app.text, *self.app.error, *self.app.warning, *self.app.info, *self.app.caption, *self.app.latex]
        words = [plain(line.value) for line in lines] + [f"{label}: {value}" for label, value in self.figures.items()]
        return "\n".join([*bodies, *map(html.escape, words)])

    @property
    def figures(self):
        """The key figures, and those that follow a slider."""
        found = {metric.label: plain(metric.value) for metric in self.app.metric}
        for chart in self.charts:
            if slider := json.loads(chart["content"]).get("slider"):
                found |= {readout["label"]: readout["values"][chart["position"] - 1] for readout in slider["readouts"]}
        return found

    @property
    def charts(self):
        """What each chart was sent."""
        return [sent for sent in self._sent if "content" in sent]

    @property
    def traces(self):
        contents = [json.loads(chart["content"]) for chart in self.charts]
        return [trace for content in contents for panel in content["panels"] for trace in panel["data"]]

    @property
    def link(self):
        return parse_qs(next(sent["link"] for sent in self._sent if "link" in sent), keep_blank_values=True)

    @property
    def _sent(self):
        return [json.loads(element.proto.json) for element in self.app.get("bidi_component") if element.proto.json]
