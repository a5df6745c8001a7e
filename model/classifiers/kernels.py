"""scikit-learn's kernel methods, with the kernel k(x, x′) = exp(−‖x − x′‖² / 2ℓ²)."""

from collections.abc import Callable

import numpy as np

from model.arrays import Floats
from model.batch import Batch
from model.caching import cached_property
from model.classifiers.learner import Classifier
from model.classifiers.optimized import score_rows
from model.classifiers.sklearn_adapter import Part, SklearnLearner, refusal
from model.data.scale import Scale
from model.errors import InputError, Remedy
from model.interruption import checkpoint
from model.losses import Hinge
from model.outputs import PlainScores, Shares
from model.parameters import Number
from model.problem import Problem

KERNEL_WIDTH = Number(
    name="kernel-width",
    label="Kernel width",
    help="How far a point's influence reaches, as a share of the data's spread.",
    default=0.4,
    low=1e-3,
    high=1e3,
    usual=(0.05, 5),
    logarithmic=True,
)
COST = Number(
    name="cost",
    label="Cost",
    help="The charge C for a point inside the margin; a higher one follows the points more closely.",
    default=10.0,
    low=1e-6,
    high=1e4,
    usual=(0.01, 1000),
    logarithmic=True,
)
# The prior variance of a Gaussian process's score, which lets it reach probabilities near 0 and 1.
SCORE_VARIANCE = 16.0


class KernelLearner(SklearnLearner):
    libraries = ("sklearn.svm", "sklearn.gaussian_process")
    direct = True
    # The work grows with the square or the cube of the rows, and cannot be interrupted.
    most_rows: int

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        rows = int(problem.dataset.class_counts.sum())
        if rows > self.most_rows:
            raise InputError(
                f"The limit for {problem.values['classifier']} is {self.most_rows:,} training rows, "
                f"and the data has {rows:,}.",
                Remedy("Use a random forest", {"classifier": "random-forest"}),
            )

    @property
    def width(self) -> int:
        # Less than the truth, for larger blocks: each call to a Gaussian process solves an n × n system.
        return 24

    @cached_property
    def units(self) -> Scale:
        """One unit for all the features, which keeps the distances' proportions and makes ℓ = 1."""
        features = self.problem.training.features
        scale = Scale.measure(features.T)
        spread = np.hypot.reduce(scale.deviation * (np.ptp(features, axis=1) > 0)) or 1.0
        return Scale(scale.mean, np.full(len(features), spread * self.values["kernel-width"]))


class KernelSvmLearner(KernelLearner):
    output = PlainScores()
    loss_name = Hinge.name
    most_rows = 5_000

    def fit(self, points: Floats, add: Callable[[Part], None]) -> None:
        from sklearn.svm import SVC

        # One class against the rest, like the linear SVM: SVC's own pairwise votes give no smooth score.
        machines = []
        for targets in self.problem.training.targets[-score_rows(self.problem) :]:
            checkpoint()
            machines.append(SVC(C=self.values["cost"], gamma=0.5).fit(points, targets))
        add(lambda points: np.stack([machine.decision_function(points) for machine in machines]))

    def point_losses(self, scores: Floats, batch: Batch) -> Floats:
        return Hinge()(scores, batch)[0]


class GaussianProcessLearner(KernelLearner):
    output = Shares()
    most_rows = 1_000

    def fit(self, points: Floats, add: Callable[[Part], None]) -> None:
        from sklearn.gaussian_process import GaussianProcessClassifier
        from sklearn.gaussian_process.kernels import RBF

        process = GaussianProcessClassifier(SCORE_VARIANCE * RBF(1.0), optimizer=None)
        process.fit(points, self.problem.training.labels)
        add(lambda points: process.predict_proba(points).T)


KERNEL_SVM = Classifier(
    name="kernel-svm",
    label="Kernel SVM",
    help="The widest margin in a space of similarities to the points, which is a curve in this one.",
    family="scikit-learn",
    parameters=(KERNEL_WIDTH, COST),
    refusal=refusal,
    build=KernelSvmLearner,
)
GAUSSIAN_PROCESS = Classifier(
    name="gaussian-process",
    label="Gaussian process",
    help="An average over all smooth boundaries, which grows unsure away from the points.",
    family="scikit-learn",
    parameters=(KERNEL_WIDTH,),
    refusal=refusal,
    build=GaussianProcessLearner,
)
