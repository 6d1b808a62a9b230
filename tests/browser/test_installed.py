"""The wheel, installed outside the checkout."""

import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.driving import ROOT, serving


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    litter = shutil.ignore_patterns(".git", ".venv", "build", "*.egg-info", "__pycache__", ".*_cache")
    shutil.copytree(ROOT, folder / "source", ignore=litter)
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--no-build-isolation", "-w", folder, folder / "source"], check=True)
    subprocess.run([*pip, "install", "--no-deps", "--target", folder / "site", *folder.glob("*.whl")], check=True)
    return folder / "site"


def test_the_wheel_holds_the_whole_tree(site):
    def files(root):
        found = (path for part in ("core", "pages", ".streamlit") for path in (root / part).rglob("*.*"))
        return {path.relative_to(root) for path in found if "__pycache__" not in path.parts}

    assert files(site / "chalkstat") == files(ROOT)


def test_the_core_imports_from_the_install(site):
    code = "import chalkstat.core.pca as pca; print(pca.__file__)"
    assert subprocess.check_output(
        [sys.executable, "-c", code], cwd=site.parent, env=os.environ | {"PYTHONPATH": str(site)}, text=True
    ).startswith(str(site))


def test_the_command_serves_a_link_to_a_course_on_its_very_first_launch(site, visit, survey, tmp_path):
    survey.to_csv(tmp_path / "survey.csv", index=False)
    with serving([site / "bin" / "chalkstat", "--course", tmp_path], PYTHONPATH=str(site)) as server:
        page = visit("classification?example=survey.csv&target=grade", server.url)
        expect(page.locator(".heatmap-label")).to_have_count(9, timeout=120_000)
        assert "Network URL" not in (server.folder / "log").read_text()
        page.close()
