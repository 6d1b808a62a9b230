"""A weak learner drawn as a tree, from its root on the left to its leaves on the right."""

from itertools import count

from core.classification.inspection import Split

from ..formats import chart_text, fixed, number, shortened
from .style import BLUE, GREY, RED, Figure, Spec, faded, figure, line

_LEAF_HEIGHT = 34


def tree_diagram(root: Split | float) -> Figure:
    edges: tuple[list[float | None], list[float | None]] = ([], [])
    labels: list[Spec] = []
    leaves, deepest = count(), 0

    def place(node: Split | float, depth: int) -> float:
        """Draws a node and all below it, and returns its height."""
        nonlocal deepest
        deepest = max(deepest, depth)
        if not isinstance(node, Split):
            y, shade = float(next(leaves)), BLUE if node >= 0 else RED
            labels.append(_box(depth, y, f"{'+' if node >= 0 else '−'}{fixed(abs(node), 3)}", faded(shade, 0.25)))
            return y
        heights = {condition: place(child, depth + 1) for condition, child in _branches(node).items()}
        middle = (min(heights.values()) + max(heights.values())) / 2
        for condition, y in heights.items():
            edges[0].extend([depth, depth + 0.04, depth + 0.04, depth + 1, None])
            edges[1].extend([middle, middle, y, y, None])
            said = {"text": chart_text(condition), "hovertext": chart_text(condition, 200), "font": {"size": 13}}
            labels.append(
                {"x": depth + 0.07, "y": y, "xanchor": "left", "yanchor": "bottom", "showarrow": False, "borderpad": 0}
                | said
            )
        return middle

    place(root, 0)
    n_leaves = next(leaves)
    hidden = {"visible": False, "fixedrange": True}
    return figure(
        [line(*edges, GREY, width=1.5)],
        _LEAF_HEIGHT * n_leaves + 24,
        xaxis=hidden | {"range": [-0.02, max(deepest, 2) + 0.35]},
        yaxis=hidden | {"range": [n_leaves - 0.5, -0.8]},
        annotations=labels,
        margin={"l": 4, "r": 4, "t": 6, "b": 4},
    )


def _branches(split: Split) -> dict[str, Split | float]:
    name = shortened(split.predictor, 20)
    if split.levels:
        # Several levels are the lowest of an ordered predictor.
        level = shortened(split.levels[-1], 16)
        signs = ("=", "≠") if len(split.levels) == 1 else ("≤", ">")
        branches = {f"{name} {signs[0]} {level}": split.left, f"{name} {signs[1]} {level}": split.right}
    elif split.threshold == float("inf"):
        branches = {f"{name} has a value": split.left}
    else:
        threshold = number(split.threshold, 5, trimmed=True)
        branches = {f"{name} ≤ {threshold}": split.left, f"{name} > {threshold}": split.right}
    return branches if split.missing is None else branches | {f"{name} is missing": split.missing}


def _box(x: float, y: float, text: str, colour: str) -> Spec:
    return {"x": x, "y": y, "text": text, "bgcolor": colour, "xanchor": "left", "showarrow": False, "borderpad": 3}
