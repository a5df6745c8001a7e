"""scikit-learn's forests and boosting, one tree an iteration. Iteration 0 is the class shares."""

from collections.abc import Callable
from typing import Any

import numpy as np

from model.arrays import Floats
from model.classifiers.learner import Classifier
from model.classifiers.sklearn_adapter import Part, SklearnLearner, refusal
from model.classifiers.tree import DEPTH
from model.optimizers.first_order import RATE
from model.outputs import Shares, Softmax
from model.parameters import ITERATIONS, SEED

# In larger data, each tree learns from its own random sample of this many rows.
ROWS_A_TREE = 20_000
# With more features, boosting tries a random few at each split, as a forest does: a tree cannot be cancelled.
ALL_FEATURES_TRIED = 64

TREES = ITERATIONS.but(
    label="Trees", help="How many trees are grown.", default=100, high=2000, usual=(1, 300), rare=False
)


class EnsembleLearner(SklearnLearner):
    step_name = "tree"
    smooth = False
    libraries = ("sklearn.ensemble",)

    @property
    def shares(self) -> Floats:
        counts = self.problem.dataset.class_counts[self.problem.classes]
        return counts[:, None] / counts.sum()

    def points(self, inputs: Floats) -> Floats:
        return np.ascontiguousarray(super().points(inputs), np.float32)


def _everywhere(scores: Floats) -> Part:
    return lambda points: np.repeat(scores, len(points), axis=1)


class ForestLearner(EnsembleLearner):
    output = Shares()

    def fit(self, points: Floats, add: Callable[[Part], None]) -> None:
        from sklearn.ensemble import RandomForestClassifier

        def part(tree: Any) -> Part:
            return lambda points: tree.predict_proba(points, check_input=False).T

        forest = RandomForestClassifier(
            max_depth=self.values["depth"],
            max_samples=ROWS_A_TREE if len(points) > ROWS_A_TREE else None,
            random_state=self.values["seed"],
            warm_start=True,
        )
        add(_everywhere(np.zeros_like(self.shares)))
        # A few at a time, since each call checks all the data again.
        for grown in range(0, self.values["iterations"], 5):
            forest.n_estimators = min(grown + 5, self.values["iterations"])
            for tree in forest.fit(points, self.problem.training.labels).estimators_[grown:]:
                add(part(tree))

    def combined(self, total: Floats, parts: int) -> Floats:
        return total / (parts - 1) if parts > 1 else total + self.shares


class BoostingLearner(EnsembleLearner):
    output = Softmax()

    def fit(self, points: Floats, add: Callable[[Part], None]) -> None:
        from sklearn.ensemble import GradientBoostingClassifier

        rate, logs = self.values["rate"], np.log(self.shares)

        def after_stage(stage: int, model: Any, _: Any) -> None:
            trees = list(model.estimators_[stage])
            add(lambda points: rate * np.stack([tree.predict(points, check_input=False) for tree in trees]))

        add(_everywhere(logs[1:] - logs[:1] if len(logs) == 2 else logs - logs.mean()))
        if self.values["iterations"]:
            GradientBoostingClassifier(
                n_estimators=self.values["iterations"],
                learning_rate=rate,
                max_depth=self.values["depth"],
                subsample=min(ROWS_A_TREE / len(points), 1.0),
                max_features="sqrt" if points.shape[1] > ALL_FEATURES_TRIED else None,
                random_state=self.values["seed"],
            ).fit(points, self.problem.training.labels, monitor=after_stage)


RANDOM_FOREST = Classifier(
    name="random-forest",
    label="Random forest",
    help="The average of many trees, each grown on a random resample of the points.",
    family="scikit-learn",
    parameters=(TREES, DEPTH, SEED),
    refusal=refusal,
    build=ForestLearner,
)
GRADIENT_BOOSTING = Classifier(
    name="gradient-boosting",
    label="Gradient boosting",
    help="A sum of small trees, each fitted to what the earlier ones still get wrong.",
    family="scikit-learn",
    parameters=(
        TREES,
        DEPTH.but(default=3),
        RATE.but(default=0.1, high=1, usual=(0.01, 1), help="The share of each new tree that is added."),
        SEED.but(rare=True),
    ),
    refusal=refusal,
    build=BoostingLearner,
)
