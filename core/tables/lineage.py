"""Which columns steps made from which. A prepared table carries this in its `attrs`."""

import json
from collections.abc import Collection, Mapping, Sequence

import pandas as pd

from ..problems import Notice, listed, quoted

_KEY = "made_from"


def record_sources(frame: pd.DataFrame, sources: Mapping[str, Collection[str]]) -> None:
    # As text, because pandas makes a deep copy of `attrs` at every operation.
    if made := {name: sorted(map(str, names)) for name, names in sources.items() if names}:
        frame.attrs[_KEY] = json.dumps(made)


def sources_of(frame: pd.DataFrame) -> dict[str, set[str]]:
    """For each column that a step made, all the columns that went into it, however indirectly."""
    return {name: set(sources) for name, sources in json.loads(frame.attrs.get(_KEY, "{}")).items()}


def made_from(frame: pd.DataFrame, response: str) -> set[str]:
    """The columns that hold something of this response, and so would predict it from itself.

    They were made from it. Or the response restates one column, as its logarithm or its bands do, and they are
    that column or were made from it.
    """
    sources = sources_of(frame)
    same = {response}
    if len(roots := {name for name in sources.get(response, ()) if name not in sources}) == 1:
        same |= roots
    return (same | {name for name, used in sources.items() if used & same}) - {response}


def circular_notices(frame: pd.DataFrame, response: str, predictors: Sequence[str]) -> list[Notice]:
    """What a model must say when it is asked to predict a column from itself."""
    circular = made_from(frame, response)
    if not (used := [name for name in predictors if name in circular]):
        return []
    text = f"A step ties {listed(used)} to {quoted(response)}, so the model predicts it from itself and looks too good."
    return [Notice("circular", text)]
