"""The lesson on principal components, two ways."""

import streamlit as st

from core.pca import fit_pca
from pages.controls.editors import cell_editor
from pages.controls.lesson import LessonStep, step_for_any_table
from pages.controls.page import Page
from pages.document.analysis import Call
from pages.workspace.options import resolve

from . import formulations, overview, talent
from .sidebar import ModelOptions, Pca


def _fitted(page: Page, *, centred: bool) -> Pca:
    """The user's columns. Centred, they are standardised too if the user has them so."""
    model = resolve(ModelOptions, page.data.choices(page.name), page.data).values
    mode = model.mode if model.mode != "uncentred" else "covariance"
    arguments = {**vars(model), "mode": mode if centred else "uncentred", "divisor": "n"}
    return page.analyse(Call(fit_pca, arguments))


def _edit_and_rank(page: Page) -> None:
    left, right = st.columns([3, 2])
    with left:
        cell_editor(page)
    with right:
        page.show(talent.ranking, _fitted(page, centred=False))


def _turning(page: Page) -> None:
    analysis = _fitted(page, centred=True)
    formulations.draw_turning(page, analysis, page.form(formulations.TurningOptions, analysis))


def _second(page: Page) -> None:
    analysis = _fitted(page, centred=True)
    formulations.draw_second(page, analysis, page.form(formulations.TurningOptions, analysis))


STEPS = [
    LessonStep(
        "Marks as talent × load",
        "Suppose that a mark is the student's talent times the subject's load, plus an error. One number "
        "for each then rebuilds the table.",
        r"x_{iv} = z_i\,c_v + e_{iv}",
        lambda page: page.show(talent.reconstruction, _fitted(page, centred=False), 1),
        on_own_table="Suppose that a value is the case's talent times the column's load, plus an error. One number "
        "for each then rebuilds the table.",
    ),
    step_for_any_table(
        "The first singular triplet",
        "Least squares finds the talents and loads in the first singular triplet of X, with no centring.",
        r"Xc = \mu z,\quad X'z = \mu c",
        lambda page: page.show(talent.factors, _fitted(page, centred=False), 1),
    ),
    LessonStep(
        "The data scatter splits",
        "The sum of all squared marks is what the components contribute, plus the squared error.",
        r"T(X) = \sum_k \mu_k^2 + \sum_{i,v} e_{iv}^2",
        lambda page: page.show(talent.scatter_split, _fitted(page, centred=False), 1),
        on_own_table="The sum of all squared values is what the components contribute, plus the squared error.",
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
        on_own_table="Centre the data, and turn a direction through the cloud until the variance along it is greatest.",
    ),
    step_for_any_table(
        "The two ways agree",
        "On centred data the model and the tradition give the same components. Tradition assumes that they are linear; "
        "the model derives it.",
        r"\lambda_k = \mu_k^2 / N",
        lambda page: page.show(formulations.agreement, _fitted(page, centred=True)),
    ),
    LessonStep(
        "What centring changes",
        "Uncentred, the first component held nearly all the scatter, as it carried the general level of "
        "the marks. Centred, it holds far less.",
        r"\text{share}_k = \lambda_k \Big/ \sum_j \lambda_j",
        lambda page: page.show(overview.first_component, _fitted(page, centred=True)),
        on_own_table="Uncentred, the first component also carries the general level of the values. Centred, it "
        "holds only their spread.",
    ),
    step_for_any_table(
        "Tradition's matrices: Y and A",
        "Y holds each value's distance from its column's mean. A holds the mean products of Y's columns.",
        r"y_{iv} = x_{iv} - \bar x_v,\quad A = \frac{Y'Y}{N}",
        lambda page: page.show(formulations.centred_and_covariances, _fitted(page, centred=True)),
    ),
    step_for_any_table(
        "The eigenvector equation",
        "Where q(c) is greatest, A only stretches c. So c is an eigenvector, and the stretch λ is its variance.",
        r"Ac = \lambda c",
        lambda page: page.show(formulations.eigen_equation, _fitted(page, centred=True)),
    ),
    step_for_any_table(
        "The second component",
        "Of all directions at right angles to the first component, the second has the greatest variance.",
        r"\max q(c) \text{ with } c'c_1 = 0",
        _second,
    ),
    step_for_any_table(
        "A second talent",
        "In the model, a second talent is fitted to what the first left over, and the residuals shrink.",
        r"x_{iv} = z_{i1}c_{1v} + z_{i2}c_{2v} + e_{iv}",
        lambda page: page.show(talent.second_talent, _fitted(page, centred=False)),
    ),
]
