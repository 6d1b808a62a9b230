"""Results kept between reruns.

Keys are digests of content and options: Streamlit's own hashing samples a large table, and misses an edit.
Only the unchanged examples are shared between visitors.
"""

import hashlib
from collections import OrderedDict, defaultdict
from collections.abc import Callable
from threading import Lock
from typing import Any, TypeVar, cast

import streamlit as st

from .background import Job, await_result
from .belongings import belongings

Value = TypeVar("Value")

_SHARED_FITS_A_PAGE = 12
_shared_fits: defaultdict[str, OrderedDict[str, Any]] = defaultdict(OrderedDict)
_shared_lock = Lock()


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode(errors="backslashreplace")).hexdigest()[:24]


def remember(slot: str, key: str, compute: Callable[[], Value], *, shared: bool, page: str, remark: str = "") -> Value:
    """`compute` runs away from the session. A visitor holds one value a `slot`, and has one running job a `page`."""
    if shared:
        return cast("Value", _for_everyone(slot, key, compute))
    own = belongings()
    if (job := own.jobs.get(slot)) is None or job.key != key:
        own.drop_unfinished(page)
        own.jobs.pop(slot, None)
        job = own.jobs[slot] = Job(key, page, compute)
    return cast("Value", await_result(job, lambda: own.drop_unfinished(page), remark))


def remember_fit(page: str, key: str, compute: Callable[[], Value], *, shared: bool, remark: str) -> Value:
    """A fit can be long and large even on an example, so it is always a job, and few are shared."""
    with _shared_lock:
        fits = _shared_fits[page]
        if shared and key in fits:
            fits.move_to_end(key)
            return cast("Value", fits[key])
    fit = remember(f"fit.{page}", key, compute, shared=False, page=page, remark=remark)
    with _shared_lock:
        if shared:
            fits[key] = fit
        if len(fits) > _SHARED_FITS_A_PAGE:
            fits.popitem(last=False)
    return fit


@st.cache_resource(max_entries=400, show_spinner=False)
def _for_everyone(slot: str, key: str, _compute: Callable[[], object]) -> object:
    return _compute()
