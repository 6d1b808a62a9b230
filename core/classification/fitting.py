"""Fitting every model without each fold. The boosters advance together, so that their curves grow from the left."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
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
        done = self.rounds_done
        return {
            name: best_trial([_trial(replace(settings, rounds=done), folds) for settings, folds in tried.items()])
            for name, tried in self.by_fold.items()
        }


class Fitter:
    """It takes over those of the `earlier` runs that it needs."""

    def __init__(self, folds: Folds, rivals: RivalFits, earlier: Mapping[object, Run] | None = None) -> None:
        self.folds, self.rivals, self.runs = folds, rivals, dict(earlier or {})
        self._splits: dict[Fold, Split] = {}
        self._work, self._done, self._lock = 0, 0, Lock()

    def fit_all(self, grids: Grids) -> dict[str, Boosting]:
        tried = [settings for grid in grids.values() for settings in grid]
        wanted = {_key(settings, fold) for settings in tried for fold in (None, *range(self.folds.count))}
        self.runs = {key: run for key, run in self.runs.items() if key in wanted}
        # A fit to all rows goes with the folds, unless it must wait for the best of several trials to be known.
        alone = [self._run(grid[0], None) for grid in grids.values() if len(grid) == 1]
        rounds, runs = tried[0].rounds, [*alone, *(run for settings in tried for run in self._fold_runs(settings))]
        rivals = [partial(self._fit_rivals, fold) for fold in self.rivals.lacking]
        self._work = sum(run.rounds_to_fit(rounds) for run in runs) + rounds * (len(grids) - len(alone))
        self._work += _ROUNDS_OF_RIVALS * len(rivals)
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
        runs = [run for run in runs if run.rounds_to_fit(rounds)]
        task, settings = self.folds.task, [run.settings for run in runs]
        together = fit_together(task, settings)
        reserve(bytes_needed(task, settings, rounds))
        if any(each.weak_learner == "tree" for each in settings):
            _ = self.folds.binned.encoded  # once, before the threads all ask for it

        def take(run: Run, ends: Sequence[int]) -> None:
            kept = self._splits if together and run.settings.weak_learner == "tree" else {}
            split = kept[run.fold] = kept.get(run.fold) or Split(self.folds, run.fold, run.settings)
            for end in ends:
                added = run.advance(split, end)
                publish()
                self._count(added)
            if not together:
                run.release()

        publish()
        ends = piece_ends(task, settings, min((rounds - run.rounds_to_fit(rounds) for run in runs), default=0), rounds)
        turns = [[end] for end in ends] if together else [ends]
        works: list[Callable[[], None]] = [partial(take, run, turn) for turn in turns for run in runs]
        map_on_threads(lambda work: work(), [*works, *afterwards])

    def _publish(self, grids: Grids, rounds: int) -> None:
        with self._lock:
            by_fold = {
                name: {settings: [run.rounds for run in self._fold_runs(settings)] for settings in grid}
                for name, grid in grids.items()
            }
            done = min(own.count for tried in by_fold.values() for folds in tried.values() for own in folds)
            if done:
                classes = self.folds.task.names
                current_host().publish(
                    Unfinished(classes=classes, rounds_done=min(done, rounds), rounds=rounds, by_fold=by_fold)
                )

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
