"""Fitting every model without each fold. The boosters advance together, so that their curves grow from the left."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, product, starmap
from threading import Lock

from ..numerics.lazy import lazy
from ..numerics.threads import map_on_threads
from ..progress import checkpoint, current_host, reserve
from .boosting import Boosting, Folds, Trial, best_trial
from .logitboost.model import Settings
from .planning import bytes_needed, fit_together, piece_ends
from .rival_fits import RivalFits
from .runs import Fold, Rounds, Run, Split

Grids = Mapping[str, Sequence[Settings]]  # for each booster, the settings to try

# For progress: the classical models take about as long on a fold as this many rounds.
_ROUNDS_OF_RIVALS = 20


@dataclass(frozen=True, eq=False, kw_only=True)
class Unfinished:
    """The rounds that every fold has reached. It is published to the host while a comparison is being fitted."""

    classes: tuple[str, ...]
    rounds_done: int
    rounds: int
    by_fold: Mapping[str, Mapping[Settings, Sequence[Rounds]]]

    @lazy
    def trials(self) -> dict[str, Trial]:
        """Each booster's best so far."""
        best = {}
        for name, tried in self.by_fold.items():
            so_far = [_trial(replace(settings, rounds=self.rounds_done), folds) for settings, folds in tried.items()]
            best[name] = best_trial(so_far)
        return best


class Fitter:
    """Fits one comparison's models on threads, and reports progress. It reuses the `earlier` runs that still apply."""

    def __init__(self, folds: Folds, rivals: RivalFits, earlier: Mapping[object, Run] | None = None) -> None:
        self.folds, self.rivals, self.runs = folds, rivals, dict(earlier or {})
        self._splits: dict[Fold, Split] = {}
        self._work, self._done = 0, 0  # in rounds, for the progress bar
        self._lock = Lock()

    def fit_all(self, grids: Grids) -> dict[str, Boosting]:
        tried = list(chain.from_iterable(grids.values()))
        rounds, folds_and_whole = tried[0].rounds, (None, *range(self.folds.count))
        wanted = set(starmap(_key, product(tried, folds_and_whole)))
        self.runs = {key: run for key, run in self.runs.items() if key in wanted}
        # A fit to all rows goes with the folds, unless it must wait for the best of several trials to be known.
        runs = [self._run(grid[0], None) for grid in grids.values() if len(grid) == 1]
        n_waiting = len(grids) - len(runs)
        for settings in tried:
            runs += self._fold_runs(settings)
        rivals = [partial(self._fit_rivals, fold) for fold in self.rivals.lacking]
        self._work = sum(run.rounds_to_fit(rounds) for run in runs)
        self._work += rounds * n_waiting + _ROUNDS_OF_RIVALS * len(rivals)
        self._advance(runs, rounds, partial(self._publish, grids, rounds), rivals)

        trials = {name: tuple(map(self._trial, grid)) for name, grid in grids.items()}
        whole = {name: self._run(best_trial(own).settings, None) for name, own in trials.items()}
        self._advance(list(whole.values()), rounds)
        self._splits.clear()
        return {name: Boosting(trials[name], whole[name].rounds.first(rounds)) for name in grids}

    def fit_trial(self, settings: Settings) -> Trial:
        self._work = settings.rounds * self.folds.count
        self._advance(self._fold_runs(settings), settings.rounds)
        return self._trial(settings)

    def _advance(
        self,
        runs: Sequence[Run],
        rounds: int,
        publish: Callable[[], None] = lambda: None,
        afterwards: Sequence[Callable[[], None]] = (),
    ) -> None:
        """Take the runs to `rounds`, and call `publish` after each piece. Threads that fall idle take `afterwards`."""
        runs = [run for run in runs if run.rounds_to_fit(rounds)]
        task, settings = self.folds.task, [run.settings for run in runs]
        together = fit_together(task, settings)
        reserve(bytes_needed(task, settings, rounds))
        if any(each.weak_learner == "tree" for each in settings):
            _ = self.folds.binned.encoded  # once, before the threads all ask for it

        def take(run: Run, ends: Sequence[int]) -> None:
            split = self._split(run, keep=together)
            for end in ends:
                added = run.advance(split, end)
                publish()
                self._count(added)
            if not together:
                run.release()

        publish()
        rounds_done = min((rounds - run.rounds_to_fit(rounds) for run in runs), default=0)
        ends = piece_ends(task, settings, rounds_done, rounds)
        # Together, every run takes one piece in its turn. Otherwise a run takes all of its pieces at once.
        turns = [[end] for end in ends] if together else [ends]
        works: list[Callable[[], None]] = [partial(take, run, turn) for turn, run in product(turns, runs)]
        map_on_threads(lambda work: work(), [*works, *afterwards])

    def _split(self, run: Run, *, keep: bool) -> Split:
        """All the trees of a fold can share its binned rows. The columns coded for lines are too large to keep."""
        if not keep or run.settings.weak_learner == "line":
            return Split(self.folds, run.fold, run.settings)
        if run.fold not in self._splits:
            self._splits[run.fold] = Split(self.folds, run.fold, run.settings)
        return self._splits[run.fold]

    def _publish(self, grids: Grids, rounds: int) -> None:
        with self._lock:
            by_fold: dict[str, dict[Settings, list[Rounds]]] = {name: {} for name in grids}
            done = rounds
            for name, grid in grids.items():
                for settings in grid:
                    by_fold[name][settings] = fitted = [run.rounds for run in self._fold_runs(settings)]
                    done = min(done, *(fold.count for fold in fitted))
            if done:
                unfinished = Unfinished(classes=self.folds.task.names, rounds_done=done, rounds=rounds, by_fold=by_fold)
                current_host().publish(unfinished)

    def _fit_rivals(self, fold: Fold) -> None:
        self.rivals.fit(fold)
        self._count(_ROUNDS_OF_RIVALS)

    def _count(self, rounds: int) -> None:
        with self._lock:
            self._done += rounds
            share = min(self._done / max(self._work, 1), 1.0)
        checkpoint(share)

    def _run(self, settings: Settings, fold: Fold) -> Run:
        if (key := _key(settings, fold)) not in self.runs:
            self.runs[key] = Run(settings, fold)
        return self.runs[key]

    def _fold_runs(self, settings: Settings) -> list[Run]:
        return [self._run(settings, fold) for fold in range(self.folds.count)]

    def _trial(self, settings: Settings) -> Trial:
        return _trial(settings, [run.rounds for run in self._fold_runs(settings)])


def _key(settings: Settings, fold: Fold) -> object:
    """A run is the same whatever the number of rounds."""
    return replace(settings, rounds=1), fold


def _trial(settings: Settings, folds: Sequence[Rounds]) -> Trial:
    return Trial(settings, tuple(rounds.first(settings.rounds) for rounds in folds))
