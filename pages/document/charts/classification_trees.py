"""A weak learner drawn as a tree, from its root on the left to its leaves on the right."""

from itertools import count

from core.classification.inspection import Split

from ..formats import chart_text, fixed, hover_text, plain_number, shortened
from .style import GREEN, GREY, Figure, Spec, faded, figure, line

_LEAF_HEIGHT = 34
_LONGEST_NAME = 22


def tree_diagram(root: Split | float) -> Figure:
    edges: tuple[list[float | None], list[float | None]] = ([], [])
    labels: list[Spec] = []
    leaves, deepest = count(), 0

    def place(node: Split | float, depth: int) -> float:
        """Draws a node and all below it, and returns its height."""
        nonlocal deepest
        deepest = max(deepest, depth)
        if not isinstance(node, Split):
            # Blue and orange are the first classes' own colours.
            y, shade = float(next(leaves)), GREEN if node >= 0 else GREY
            value = f"{'+' if node >= 0 else '−'}{fixed(abs(node), 3)}"
            labels.append(_label(depth, y, value, bgcolor=faded(shade, 0.25), borderpad=3))
            return y
        heights = {condition: place(child, depth + 1) for condition, child in _branches(node).items()}
        middle = (min(heights.values()) + max(heights.values())) / 2
        for condition, y in heights.items():
            edges[0].extend([depth, depth + 0.04, depth + 0.04, depth + 1, None])
            edges[1].extend([middle, middle, y, y, None])
            words = chart_text(f"{shortened(node.predictor, _LONGEST_NAME)} {condition}")
            whole = hover_text(f"{node.predictor} {condition}")
            labels.append(_label(depth + 0.07, y, words, yanchor="bottom", borderpad=0, hovertext=whole))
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
    """By what the split's predictor must be to go that way."""
    if split.levels:
        # Several levels are the lowest of an ordered predictor.
        level = shortened(split.levels[-1], 16)
        left, right = ("=", "≠") if len(split.levels) == 1 else ("≤", ">")
        branches = {f"{left} {level}": split.left, f"{right} {level}": split.right}
    elif split.threshold == float("inf"):
        branches = {"has a value": split.left}
    else:
        threshold = plain_number(split.threshold, 5)
        branches = {f"≤ {threshold}": split.left, f"> {threshold}": split.right}
    return branches if split.missing is None else branches | {"is missing": split.missing}


def _label(x: float, y: float, text: str, **more: object) -> Spec:
    return {"x": x, "y": y, "text": text, "xanchor": "left", "showarrow": False, **more}
