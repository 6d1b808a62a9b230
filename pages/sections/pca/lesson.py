"""The lesson on principal components, two ways."""

import streamlit as st

from core.pca import fit_pca
from pages.controls.editors import cell_editor
from pages.controls.lesson import LessonStep
from pages.controls.page import Page
from pages.document.analysis import Call

from . import formulations, overview, talent
from .sidebar import Pca


def _fitted(page: Page, mode: str) -> Pca:
    return page.analyse(Call(fit_pca, {"columns": page.data.profile.numeric, "mode": mode, "divisor": "n"}))


def _edit_and_rank(page: Page) -> None:
    left, right = st.columns([3, 2])
    with left:
        cell_editor(page)
    with right:
        page.show(talent.ranking, _fitted(page, "uncentred"))


def _turning(page: Page) -> None:
    analysis = _fitted(page, "covariance")
    formulations.draw_turning(page, analysis, page.form(formulations.TurningOptions, analysis))


STEPS = [
    LessonStep(
        "Marks as talent × load",
        "Suppose that a mark is the student's talent times the subject's load, plus an error. One number "
        "for each then rebuilds the table.",
        r"x_{iv} = z_i\,c_v + e_{iv}",
        lambda page: page.show(talent.reconstruction, _fitted(page, "uncentred"), 1),
    ),
    LessonStep(
        "The first singular triplet",
        "Least squares finds the talents and loads in the first singular triplet of X, with no centring.",
        r"Xc = \mu z,\quad X'z = \mu c",
        lambda page: page.show(talent.factors, _fitted(page, "uncentred"), 1),
    ),
    LessonStep(
        "The data scatter splits",
        "The sum of all squared marks is what the components contribute, plus the squared error.",
        r"T(X) = \sum_k \mu_k^2 + \sum_{i,v} e_{iv}^2",
        lambda page: page.show(talent.scatter_split, _fitted(page, "uncentred"), 1),
    ),
    LessonStep(
        "A score on the marks' scale",
        "Talent is an average weighted by the loads, so it can rank students otherwise than the plain "
        "average. Change a mark and see.",
        r"\text{score} = \frac{Xc}{\sum_v c_v}",
        _edit_and_rank,
    ),
    LessonStep(
        "By tradition: the most variance",
        "Centre the marks, and turn a direction through the cloud until the variance along it is greatest.",
        r"q(c) = \frac{c'Ac}{c'c},\quad A = \frac{Y'Y}{N}",
        _turning,
    ),
    LessonStep(
        "The two ways agree",
        "On centred data the model and the tradition give the same components. Tradition assumes that they "
        "are linear; the model derives it.",
        r"\lambda_k = \mu_k^2 / N",
        lambda page: page.show(formulations.agreement, _fitted(page, "covariance")),
    ),
    LessonStep(
        "What centring changes",
        "Uncentred, the first component held nearly all the scatter, as it carried the general level of "
        "the marks. Centred, it holds far less.",
        r"\text{share}_k = \lambda_k \Big/ \sum_j \lambda_j",
        lambda page: page.show(overview.scree_and_loadings, _fitted(page, "covariance"), 1, 400),
    ),
]
