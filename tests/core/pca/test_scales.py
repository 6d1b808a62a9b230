from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from core.pca import fit_pca
from core.pca.reliability import cronbach, has_items, propose_scales
from core.pca.rotation import rotate
from core.problems import InputError

ITEMS = ["a1", "a2", "a3", "a4"]


def test_alpha_matches_r(wine):
    """psych::alpha: raw_alpha, r.drop and alpha.drop."""
    items = list(wine.columns[[5, 6, 7, 8, 11]])
    found = cronbach(wine, items, reverse=[items[2]])
    assert_allclose(found.alpha, 0.851059949)
    assert_allclose(found.items["item_rest"], [0.841990442, 0.899564204, 0.537409376, 0.646768802, 0.767995367])
    assert_allclose(found.items["alpha_without"], [0.774830448, 0.770086750, 0.887834994, 0.826425885, 0.790371028])
    assert not found.same_units


@pytest.mark.parametrize("method", ["varimax", "oblimin"])
def test_the_simulated_scales_and_their_reversed_items_are_found(ratings, method):
    ratings["idle"] = np.random.default_rng(0).integers(1, 6, len(ratings))
    ratings["both"] = ratings["a2"] + ratings["a3"] + ratings["b2"] + ratings["b3"]
    scales = propose_scales(rotate(fit_pca(ratings, list(ratings)), 3, method))
    assert sorted(sorted(set(scale.items) - {"both"}) for scale in scales) == [
        [f"{letter}{number}" for number in range(1, 5)] for letter in "abc"
    ]
    assert sorted(scale.reverse for scale in scales) == [("a1",), ("b1",), ("c1",)]
    assert [name for scale in scales for name in scale.shared] == ["both"]


def test_answers_in_words_give_what_their_numbers_give(ratings, worded):
    # Nobody gives the second answer to one item, and a gap costs another row.
    unused = ratings["a2"] == 2
    for frame in (ratings, worded):
        frame.loc[unused, "a2"] = frame.loc[7, "a3"] = np.nan
    numbers, words = (fit_pca(frame, ITEMS, mode="covariance") for frame in (ratings, worded))
    assert_allclose(words.eigenvalues, np.linalg.eigvalsh(ratings[ITEMS].dropna().cov())[::-1])
    assert_allclose(words.transform(worded.astype("str")), numbers.transform(ratings))
    assert "1 for “Strongly disagree” to 5 for “Strongly agree”" in words.notices[0].text
    assert "not a level" in words.explain_gaps(worded.head(1).assign(a1="Perhaps")).item()
    scale = cronbach(worded, ITEMS, reverse=["a1"])
    complete = ratings[ITEMS].dropna().assign(a1=lambda frame: 6 - frame["a1"])
    assert_allclose(scale.alpha, 4 / 3 * (1 - complete.var().sum() / complete.sum(axis=1).var()))
    assert (scale.n_rows, scale.ends, scale.same_units) == (len(complete), (1, 5), True)
    assert (cronbach(ratings, ITEMS).ends, cronbach(ratings, ITEMS).same_units) == ((1, 5), True)


def test_a_single_scale_reverses_its_minority(ratings):
    (scale,) = propose_scales(rotate(fit_pca(ratings, ITEMS), 1, "none"))
    assert (scale.items[0], scale.reverse) == ("a1", ("a1",))


def test_ratings_are_items_and_measurements_in_many_units_are_not(ratings, wine):
    ratings["age"] = np.arange(400) % 60 + 18
    cases = [(ratings, "correlation"), (ratings, "covariance"), (ratings, "uncentred"), (wine, "correlation")]
    assert [has_items(fit_pca(frame, list(frame), mode=mode)) for frame, mode in cases] == [True, True, False, False]


def test_answers_named_after_numbers_have_those_as_their_ends(ratings):
    from_zero = (ratings - 1).astype(pd.CategoricalDtype([0.0, 1, 2, 3, 4], ordered=True))
    assert cronbach(from_zero, ITEMS).ends == (0, 4)


def test_items_with_different_numbers_of_answers_are_not_one_scale(worded):
    worded["a1"] = worded["a1"].cat.add_categories("Wholly agree")
    found = cronbach(worded, ITEMS)
    assert not found.same_units
    assert "1, 2, 3" in found.notices[0].text


@pytest.mark.parametrize(
    ("alpha", "grade"),
    [(0.8, "good"), (0.799, "acceptable"), (0.7, "acceptable"), (0.6, "doubtful"), (0.599, "poor"), (np.nan, "poor")],
)
def test_the_grades_of_alpha(ratings, alpha, grade):
    assert replace(cronbach(ratings, ITEMS), alpha=alpha).consistency == grade


def test_a_weak_item_is_under_three_tenths(ratings):
    items = pd.DataFrame({"item_rest": [0.3, 0.299, -0.8, np.nan]}, ITEMS)
    assert replace(cronbach(ratings, ITEMS), items=items).weak_items == ITEMS[1:]


def test_what_does_not_exist_is_nan(ratings):
    assert cronbach(ratings, ITEMS[:2]).items["alpha_without"].isna().all()
    assert np.isnan(cronbach(ratings.assign(a2=6 - ratings["a1"]), ITEMS[:2]).alpha)


@pytest.mark.parametrize(
    ("items", "reverse", "words"),
    [
        (["a1"], [], "from 2"),
        (ITEMS, ["b1"], "not among"),
        (["a1", "flat"], [], "never"),
        (["a1", "text"], [], "order"),
    ],
)
def test_what_is_no_scale_is_refused(ratings, items, reverse, words):
    with pytest.raises(InputError, match=words):
        cronbach(ratings.assign(flat=3, text="yes"), items, reverse=reverse)


def test_a_code_is_no_end_of_the_scale_but_an_item_in_other_units_is_no_code(ratings):
    items = ratings.filter(regex=r"^[ab]\d$").astype(float)
    items.loc[0, "a1"] = 9
    found = cronbach(items, list(items))
    assert (found.ends, found.strays) == ((1, 5), {"a1": [9]})
    found = cronbach(items.assign(a1=np.arange(len(items)) % 60 + 20), list(items))
    assert (found.strays, found.same_units) == ({}, False)
