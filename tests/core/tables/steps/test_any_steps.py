import random
from contextlib import suppress

from core.problems import InputError
from core.tables import prepare_table, steps
from core.tables.columns import as_levels
from core.tables.findings import find_findings
from core.tables.formulas import written_name
from core.tables.profile import profile_table
from tests.awkward import awkward_table


def cells(frame):
    return frame.astype(object).where(frame.notna(), None).to_numpy().tolist()


def any_step(chance, prepared):
    a, b = (chance.choice(list(prepared.frame)) for _ in range(2))
    new, levels = chance.choice([a, f"made {chance.randrange(99)}"]), list(as_levels(prepared.unfiltered[a])[0])
    chance.shuffle(levels)
    formula = chance.choice(["{} / {}", "z({}) + missing({})", 'ifelse({} > 1, "a", {})', "{} != {}", "year({}) - {}"])
    formula = formula.format(written_name(a), written_name(b))
    return chance.choice(
        [
            steps.SetKind((a, b), chance.choice(["numeric", "nominal", "ordered", "label"])),
            steps.OrderLevels((a,), tuple(levels), chance.random() < 0.7),
            steps.MergeLevels((a, b), tuple(levels[:2]), "both"),
            steps.LumpLevels((a,), 3),
            steps.GapsToLevel((a,)),
            steps.LevelsToGaps((a, b), tuple(levels[:1])),
            steps.RenameColumn(a, new),
            steps.AddFormula(new, formula),
            steps.CutNumbers(a, new, chance.choice([(), (0, 1)])),
            steps.ScoreLevels((a, b)),
            steps.ReverseRating((a,), -1e3, 1e3),
            steps.ScaleMean(new, (a, b)),
            steps.KeepLevels(a, tuple(levels[1:])),
            steps.KeepRange(a, -1, None),
            steps.KeepFormula(formula),
            steps.RepeatRows(a),
            steps.choose_rows(prepared.raw, [0], keep=False),
        ]
    )


def test_any_steps_apply_or_say_why_and_replay_as_they_applied():
    fitted = 0
    for seed in range(40):
        chance, raw, listed = random.Random(seed), awkward_table(seed), ()
        prepared = steps.apply_steps(raw)
        for _ in range(6):
            listed = steps.with_step(listed, any_step(chance, prepared))
            prepared = steps.apply_steps(raw, listed)
        cell = (chance.randrange(len(raw)), chance.choice(list(prepared.frame)))
        with suppress(InputError):
            listed = steps.edit_cells(prepared, listed, {cell: chance.choice([2.5, "word", None])})
        prepared = steps.apply_steps(raw, listed)
        names = list(prepared.frame)
        again = prepared.replay(prepared.raw_cases(names).iloc[prepared.rows], names)
        assert cells(again) == cells(prepared.frame)
        find_findings(prepared.frame, profile_table(prepared.frame))
        # On another table, what still fits can be done again, as a script does it.
        for other in (awkward_table(seed + 1), raw[::-1]):
            elsewhere = steps.apply_steps(other, listed)
            assert cells(prepare_table(other, steps=elsewhere.applied)) == cells(elsewhere.frame)
        fitted += len(listed) - len(prepared.problems)
    assert fitted > 100
