"""The lesson on principal components, two ways."""

import streamlit as st

from core.pca import fit_pca
from pages.widgets.analysis import Call, analyse
from pages.widgets.editors import cell_editor
from pages.widgets.lesson import Step, teach
from pages.widgets.page import Page

from . import formulations, overview, talent
from .model import Pca


def render(page: Page) -> None:
    def fitted(mode: str) -> Pca:
        return analyse(page, Call(fit_pca, {"columns": page.data.profile.numeric, "mode": mode, "divisor": "n"}))

    def edit_and_rank() -> None:
        left, right = st.columns([3, 2])
        with left:
            cell_editor(page.data)
        with right:
            fitted("uncentred").show(talent.ranking)

    teach(
        page,
        [
            Step(
                "Marks as talent × load",
                "Suppose that a mark is the student's talent times the subject's load, plus an error. One number "
                "for each then rebuilds the table.",
                r"x_{iv} = z_i\,c_v + e_{iv}",
                lambda: fitted("uncentred").show(talent.reconstruction, 1),
            ),
            Step(
                "The first singular triplet",
                "Least squares finds the talents and loads in the first singular triplet of X, with no centring.",
                r"Xc = \mu z,\quad X'z = \mu c",
                lambda: fitted("uncentred").show(talent.factors, 1),
            ),
            Step(
                "The data scatter splits",
                "The sum of all squared marks is what the components contribute, plus the squared error.",
                r"T(X) = \sum_k \mu_k^2 + \sum_{i,v} e_{iv}^2",
                lambda: fitted("uncentred").show(talent.scatter_split, 1),
            ),
            Step(
                "A score on the marks' scale",
                "Talent is an average weighted by the loads, so it can rank students otherwise than the plain "
                "average. Change a mark and see.",
                r"\text{score} = \frac{Xc}{\sum_v c_v}",
                edit_and_rank,
            ),
            Step(
                "By tradition: the most variance",
                "Centre the marks, and turn a direction through the cloud until the variance along it is greatest.",
                r"q(c) = \frac{c'Ac}{c'c},\quad A = \frac{Y'Y}{N}",
                lambda: formulations.render_turning(fitted("covariance")),
            ),
            Step(
                "The two ways agree",
                "On centred data the model and the tradition give the same components. Tradition assumes that they "
                "are linear; the model derives it.",
                r"\lambda_k = \mu_k^2 / N",
                lambda: fitted("covariance").show(formulations.agreement),
            ),
            Step(
                "What centring changes",
                "Uncentred, the first component held nearly all the scatter, as it carried the general level of "
                "the marks. Centred, it holds far less.",
                r"\text{share}_k = \lambda_k \Big/ \sum_j \lambda_j",
                lambda: fitted("covariance").show(overview.scree_and_loadings, 1, 400),
            ),
        ],
    )
