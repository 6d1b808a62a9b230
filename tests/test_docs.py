import re
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.installed import ROOT, run_python
from tests.pages.visitor import Visitor

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```python" in page.read_text("utf-8")], ids=lambda p: p.name
)
def test_the_python_examples_run(page, tmp_path):
    examples = re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    assert run_python("\n".join([*examples, "print('ran')"]), tmp_path).endswith("ran\n")


@pytest.mark.parametrize(
    "link", re.findall(r"http://localhost:8501\S+", (ROOT / "docs" / "teaching.md").read_text("utf-8"))
)
def test_each_parameter_of_a_documented_link_matters(link):
    page, query = urlsplit(link).path.strip("/"), urlsplit(link).query
    whole = Visitor(page, query)
    for name in parse_qs(query).keys() - {"example"}:
        without = Visitor(page, re.sub(rf"\b{name}=[^&]*", "", query))
        assert (without.text, without.charts) != (whole.text, whole.charts), name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
