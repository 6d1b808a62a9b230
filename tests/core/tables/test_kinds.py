"""Identifiers and dates, against the quantities and categories that look like them. All tables are simulated."""

import numpy as np
import pandas as pd
import pytest

from core.tables import kind_of, prepare_table
from core.tables.profile import profile_table

N = 120
RANDOM = np.random.default_rng(0)
ROWS = np.arange(1.0, N + 1)
PEOPLE = np.repeat(np.arange(1.0, 31), 4)
COUNTS = RANDOM.poisson(3, N).astype(float)
SCHOOL_SUBJECTS = [
    "Maths",
    "Physics",
    "Art",
    "PE",
    "History",
    "Music",
    "Latin",
    "French",
    "Drama",
    "Law",
    "IT",
    "Greek",
]


def coded(pattern, numbers):
    return [pattern.format(int(number)) for number in numbers]


def profiled(name, values):
    frame = prepare_table(pd.DataFrame({name: values, "u": np.sin(ROWS), "v": np.cos(ROWS)}))
    return kind_of(frame[name]), profile_table(frame)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Subject", 307 + np.repeat(np.r_[1:4, 22:28, 41:45, 62:64], 8)),
        ("Subject", np.repeat(np.arange(1, 7), 20)),
        ("Chick", RANDOM.permutation(PEOPLE)),
        ("participant", np.where(ROWS % 17 == 0, np.nan, PEOPLE)),
        ("PatientNo", RANDOM.choice(RANDOM.integers(1_000, 99_999, 40), N)),
        ("patient_id", coded("P{:03}", PEOPLE)),
        ("subject", coded("s{}", np.tile(np.arange(8), 15))),
        ("SUBJID", PEOPLE),
        ("id", np.tile(np.arange(10), 12)),
        ("student", [f"{name} {letter}" for name in ("Ana", "Bo", "Cem") for letter in "ABCDE"] * 8),
        ("Patientennummer", RANDOM.permutation(PEOPLE)),
        ("N° élève", RANDOM.permutation(PEOPLE)),
        ("id_paciente", RANDOM.permutation(PEOPLE)),
        ("Номер пациента", RANDOM.permutation(PEOPLE)),
        ("患者编号", RANDOM.permutation(PEOPLE)),
        ("household_id", RANDOM.permutation(PEOPLE)),
        ("school", RANDOM.permutation(PEOPLE)),
        ("koehenkilö", coded("K{:02}", RANDOM.permutation(PEOPLE))),
        ("koehenkilö", PEOPLE),
    ],
)
def test_a_repeating_identifier_groups_the_rows(name, values):
    kind, profile = profiled(name, values)
    assert (kind, profile.groups, profile.n_groups) == ("label", name, pd.Series(values).nunique())
    assert profile.group_candidates == [name]
    assert profile.sensible == ["u", "v"]


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("student number", 20_000_000 + RANDOM.choice(999_999, N, replace=False), "identifier"),
        ("Participant", np.delete(np.arange(1, N + 2), 40), "identifier"),
        ("Participant", np.r_[ROWS[:-2], 7, 9], "identifier"),
        ("Column 1", np.sort(RANDOM.choice(900, N, replace=False)), "identifier"),
        ("Unnamed: 0", RANDOM.choice(900, N, replace=False), "identifier"),
        ("X", ROWS, "identifier"),
        ("order number", 10_000 + RANDOM.choice(9_999, N, replace=False), "identifier"),
        ("customerID", RANDOM.permutation(N) * 7.0, "identifier"),
        ("sorszám", np.delete(np.arange(1, N + 2), 40), "identifier"),
        ("zip", np.tile(10_001 + 7 * np.arange(20), 6), "label"),
        ("when", ["6-Jan", "7-Jan", "12-Feb"] * 40, "date"),
        ("when", ["Jan-24", "Feb-24", "March 2024"] * 40, "date"),
        ("when", ["2024-01", "2024-02"] * 60, "date"),
        ("when", ["2024-03-01", "2024-03-02"] * 60, "date"),
        ("when", [20240131, 20240201] * 60, "date"),
        ("town", [f"{a}{b}ton" for a in "ABCDEF" for b in "aeioubcdfg"] * 2, "many_levels"),
        ("remark", [f"a longer remark, number {i}" for i in range(N)], "label"),
        ("lead", ["<0.01", *map(str, np.arange(1, N) / 8)], "mixed"),
    ],
)
def test_a_label_is_set_aside_with_its_reason(name, values, reason):
    kind, profile = profiled(name, values)
    assert (kind, profile.groups, profile.set_aside) == ("label", None, {name: reason})


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("subject", ["Maths", "Physics"] * 60, "nominal"),
        ("subject", SCHOOL_SUBJECTS * 10, "nominal"),
        ("patient", ["inpatient", "outpatient"] * 60, "nominal"),
        ("school", list("ABCDEF") * 20, "nominal"),
        ("month", ["Jan", "Feb", "March"] * 40, "nominal"),
        ("stage", coded("Week {}", PEOPLE), "nominal"),
        ("class", coded("C{}", PEOPLE), "nominal"),
        ("treatment_id", [1, 2, 3] * 40, "nominal"),
        ("site", [1, 2, 3, 4, 5, 6] * 20, "nominal"),
        ("student", [0, 1] * 60, "numeric"),
        ("number of children", COUNTS, "numeric"),
        ("num_patients", RANDOM.integers(0, 90, N), "numeric"),
        ("child", COUNTS, "numeric"),
        ("family", COUNTS + 1, "numeric"),
        ("number", RANDOM.integers(0, 20, N), "numeric"),
        ("patient age", RANDOM.integers(20, 90, N), "numeric"),
        ("visit number", np.tile(np.arange(1, 13), 10), "numeric"),
        ("lipid", RANDOM.integers(100, 300, N), "numeric"),
        ("Year", 1900 + ROWS, "numeric"),
        ("dose", PEOPLE, "numeric"),
        ("x", ROWS, "numeric"),
        ("income", np.sort(RANDOM.choice(np.arange(20_000, 90_000), N, replace=False)), "numeric"),
        ("Column 1", RANDOM.integers(0, 90, N), "numeric"),
        ("mother", np.r_[64, 60 + np.arange(N - 1) / 10], "numeric"),
    ],
)
def test_a_look_alike_stays_in(name, values, expected):
    kind, profile = profiled(name, values)
    assert (kind, profile.groups, profile.set_aside) == (expected, None, {})


def test_people_group_the_rows_before_other_identifiers_and_may_be_a_category():
    frame = pd.DataFrame({"visit_id": np.tile(np.arange(12), 10), "Subject": pd.Categorical(PEOPLE), "u": np.sin(ROWS)})
    profile = profile_table(prepare_table(frame))
    assert profile.set_aside == {"visit_id": "identifier", "Subject": "groups"}
    assert profile.group_candidates == ["visit_id", "Subject"]


def test_a_sample_of_a_long_table_misses_neither_pairs_nor_a_rare_class():
    rows = np.arange(60_000)
    frame = pd.DataFrame({"id": rows // 2, "u": np.sin(rows), "rare": (rows == 17) * 1.0, "flat": 1.0})
    profile = profile_table(prepare_table(frame))
    assert (profile.groups, profile.n_groups, profile.sensible) == ("id", 30_000, ["u", "rare"])
