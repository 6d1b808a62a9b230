"""What is done once in the life of the server."""

import gc
import os
from functools import cache
from importlib import import_module
from threading import Timer

from .private import keep_downloads_until_fetched, keep_uploads_in_memory

# Time for a busy browser to ask for its file. Once it has asked, the transfer may take as long as it needs.
DOWNLOAD_SECONDS = 20


@cache
def collect_garbage_seldom() -> None:
    """At Python's own pace, searching the libraries' objects takes a fifth of the time that loading them does."""
    gc.set_threshold(30_000)


@cache
def prepare_process() -> None:
    keep_uploads_in_memory()
    keep_downloads_until_fetched(DOWNLOAD_SECONDS)
    import_module("pages.server.memory").keep_allocators_lean()
    # BLAS's own threads would escape the queue, and on busy cores they spin until small fits take 50 times as long.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for the copies that are yet to be loaded
    import_module("threadpoolctl").threadpool_limits(1, "blas")


@cache
def warm_up() -> None:
    """Once the first page is drawn, load the other libraries and compile the kernels before anyone asks for them."""

    def fit_an_example() -> None:
        frame = import_module("core.examples").load_example("sleep")
        *predictors, target = frame
        fit = import_module("core.classification").compare_classifiers(frame, target, predictors, rounds=1, threads=1)
        import_module("core.classification.inspection").roc_curves(fit, 1)
        # The libraries' own objects never die, and searching them for garbage would stall a whole class.
        gc.collect()
        gc.freeze()

    # The pause leaves the cores to the browser, which is often on the same computer and still drawing.
    timer = Timer(3, fit_an_example)
    timer.daemon = True
    timer.start()
