"""The statistics of principal components."""

from ..formats import number, percent
from .entry import Entry, three_places, two_places

ENTRIES = {
    "singular_value": Entry(
        "Singular value μ", "The square root of the sum of squares that the component holds.", lambda v: number(v, 6)
    ),
    "eigenvalue": Entry(
        "Eigenvalue λ",
        "The mean square of the component's scores; for centred data, their variance.",
        lambda v: number(v, 6),
    ),
    "square_over_n": Entry("μ²/N", "The squared singular value over the number of rows.", lambda v: number(v, 6)),
    "share": Entry("Share", "The part of the whole that belongs here.", lambda v: percent(v, 2)),
    "cumulative": Entry("Cumulative", "The share of this component and all before it.", lambda v: percent(v, 2)),
    "keep": Entry("Keep", "The number of components that the rule would keep."),
    "kmo": Entry(
        "KMO", "How much of a variable's correlation is shared and not pairwise; under 0.5 is poor.", three_places
    ),
    "held_variance": Entry("Variance", "The component's pattern times its structure, over all variables.", number),
    "loading": Entry("Loading", "The item's weight on this component, on the scale of correlations.", two_places),
    "reversed": Entry("Direction", "An item that runs against the others is turned round before it is averaged."),
    "item_rest": Entry("With the rest", "The item's correlation with the sum of the other items.", two_places),
    "alpha_without": Entry("α without it", "Cronbach's α of the other items.", three_places),
    "score_distance": Entry(
        "Score distance", "From the centre, within the kept components, in standard deviations.", two_places
    ),
    "residual_distance": Entry("Residual distance", "From the case to its reconstruction by the kept components."),
    "extreme": Entry("Extreme", "Whether the score distance is past its limit."),
    "badly_fitted": Entry("Badly fitted", "Whether the residual distance is past its limit."),
    "root_mean_square": Entry("Typical residual", "The root of the mean squared residual."),
    "score": Entry("Score", "The average weighted by the first loads, Xc/Σc.", two_places),
    "average": Entry("Plain average", "The mean of the row.", two_places),
    "rank_by_score": Entry("Rank by score", "1 is the highest score."),
    "rank_by_average": Entry("Rank by average", "1 is the highest average."),
    "rank_change": Entry(
        "Change",
        "Places gained when the score replaces the average.",
        lambda v: f"{'▲' if v > 0 else '▼'} {abs(v):,.0f}" if v else "",
    ),
}
