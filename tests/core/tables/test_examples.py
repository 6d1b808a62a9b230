import pytest

from core.examples import EXAMPLES, load_example
from core.pca import fit_pca
from core.problems import InputError
from core.regression import fit_regression
from core.tables import prepare_table


def test_the_examples_have_their_published_sizes():
    sizes = {name: load_example(name).shape for name in EXAMPLES}
    assert list(sizes.values()) == [(20, 4), (6, 4), (600, 8), (442, 11), (178, 14), (150, 5), (569, 31)]
    with pytest.raises(InputError, match="no example"):
        load_example("titanic")


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_opens_on_a_plane_and_on_its_own_columns(name):
    frame, opening = prepare_table(load_example(name)), EXAMPLES[name].opening
    assert fit_regression(frame, **opening["regression"]).rank == 3
    keep = opening["pca"].pop("keep")
    assert keep <= fit_pca(frame, **opening["pca"]).rank
    used = {opening["classification"]["target"], *opening["classification"]["predictors"]}
    assert used == set(frame) - {"Instructor", "Student"}
