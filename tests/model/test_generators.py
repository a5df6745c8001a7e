import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, RidgeClassifier

from model.data.generators import GENERATOR, GENERATORS, generate, recipe_of
from model.errors import InputError
from model.parameters import resolve
from model.settings import Settings
from model.training import train

every_generator = pytest.mark.parametrize("name", GENERATORS)


@every_generator
def test_defaults_fill_the_canvas_and_repeat_from_the_recipe(name):
    dataset = generate({"generator": name})
    assert 2 < np.quantile(np.abs(dataset.points).max(axis=1), 0.97) < 3.2
    assert dataset.source.equal_axes == (dataset.dimensions == 2)
    np.testing.assert_array_equal(generate(dataset.source.recipe).points, dataset.points)
    assert not np.isin(generate({"generator": name, "seed": 1}).points, dataset.points).any()


@every_generator
def test_the_ends_of_every_range_work(name):
    parameters, _ = resolve((GENERATOR,), {"generator": name})
    classes = int(parameters["classes"].high) if "classes" in parameters else 2
    for noise in (0, parameters["noise"].high):
        dataset = generate({"generator": name, "classes": classes, "size": classes, "noise": noise})
        assert dataset.class_counts.tolist() == [1] * classes
        assert np.isfinite(dataset.points).all()


@every_generator
def test_the_densities_are_those_of_the_points(name):
    recipe = recipe_of({"generator": name, "size": 100_000, "noise": 0.3})
    dataset, population = generate(recipe), GENERATORS[name].population(recipe)
    dimensions, step = dataset.dimensions, 0.08
    grid = np.stack(np.meshgrid(*[np.arange(-4.8, 4.8, step) + step / 2] * dimensions, indexing="ij"))
    masses = np.exp(population.log_joint(grid.reshape(dimensions, -1))) * step**dimensions
    for label, mass in enumerate(masses):
        expected = mass.reshape([12, 10] * dimensions).sum(axis=(1, 3)[:dimensions])
        seen, _ = np.histogramdd(dataset.points[dataset.labels == label], 12, [(-4.8, 4.8)] * dimensions)
        np.testing.assert_allclose(seen / len(dataset), expected, atol=0.003)


def test_outliers_drag_least_squares_and_not_logistic_regression():
    dataset = generate({"generator": "outliers"})
    data = dataset.points, dataset.labels
    assert LogisticRegression(C=1e4).fit(*data).score(*data) > 0.97
    assert RidgeClassifier(alpha=0).fit(*data).score(*data) < 0.92


def test_the_default_network_learns_two_spirals():
    run = train(
        generate({"generator": "spirals"}), Settings.of({"classifier": "network", "standardize": False})
    )
    fresh = generate({"generator": "spirals", "seed": 1})
    assert (run.predictor().predict(fresh.points) == fresh.labels).mean() > 0.97


def test_bad_values_name_their_cause():
    with pytest.raises(InputError, match="5 classes need"):
        generate({"classes": 5, "size": 3})
    with pytest.raises(InputError, match="Points must be"):
        generate({"size": 10**9})
