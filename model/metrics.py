"""How good a model's answers are: the confusion matrix, precision, recall and F1, and ROC curves."""

from dataclasses import dataclass

import numpy as np

from model.arrays import Floats, Ints, Mask
from model.interruption import checkpoint
from model.outputs import Softmax, sigmoid, winners
from model.predictor import Predictor

# A drawn ROC curve passes through at most this many of each side's points. Its area counts them all.
CURVE_POINTS = 200
THRESHOLD_MARGIN = 1e-6


@dataclass(frozen=True, eq=False)
class Roc:
    """One class against the rest, as the cut falls from above every point to below them all."""

    false_rates: Floats
    true_rates: Floats
    # For each point of the curve: the lowest value that counts as a yes.
    cuts: Floats
    area: float

    @classmethod
    def of(cls, values: Floats, is_positive: Mask) -> "Roc | None":
        """None unless there are points on both sides."""
        positives, negatives = np.sort(values[is_positive]), np.sort(values[~is_positive])
        if not len(positives) or not len(negatives):
            return None
        # The area is the chance that a positive outranks a negative, a tie counting half.
        beaten = negatives.searchsorted(positives, "left") + negatives.searchsorted(positives, "right")
        area = beaten.sum() / (2 * len(positives) * len(negatives))
        samples = [side[:: -(-len(side) // CURVE_POINTS)] for side in (negatives, positives)]
        cuts = np.unique(np.concatenate([*samples, [np.inf]]))[::-1]
        if len(values) > CURVE_POINTS:
            # Just above each cut too, or a thinned curve would round off the corners of a tie.
            cuts = np.unique(np.concatenate([cuts, np.nextafter(cuts, np.inf)]))[::-1]
        false, true = (1 - side.searchsorted(cuts) / len(side) for side in (negatives, positives))
        return cls(false, true, cuts, float(area))


@dataclass(frozen=True, eq=False)
class Metrics:
    """Every array follows `labels`. A share of nothing is NaN."""

    predictor: Predictor
    # The dataset's labels that the model knows, or that occur in these rows.
    labels: Ints
    rows: Ints
    truths: Ints
    answers: Ints
    # True class × answer.
    confusion: Ints
    # By label. Of two classes, only the positive one has a curve.
    curves: dict[int, Roc]

    @classmethod
    def of(cls, predictor: Predictor, held_out: bool = False, positive: int | None = None) -> "Metrics":
        dataset, classes = predictor.problem.dataset, predictor.classes
        rows = np.flatnonzero(dataset.testing if held_out else dataset.training)
        truths, count = dataset.labels[rows], len(dataset.class_names)
        with np.errstate(all="ignore"):
            scores = predictor.scores(dataset.points if len(rows) == len(dataset) else dataset.points[rows])
            answers = classes[winners(predictor.class_scores(scores))]
            rankings = np.nan_to_num(_rankings(predictor, scores))
        confusion = np.bincount(truths.astype(np.intp) * count + answers, minlength=count**2).reshape(
            count, -1
        )
        labels = np.union1d(classes, np.flatnonzero(confusion.sum(axis=1)))
        curves = {}
        for label, values in zip(classes.tolist(), rankings, strict=True):
            checkpoint()
            is_wanted = len(classes) > 2 or label == (classes[1] if positive is None else positive)
            if is_wanted and (curve := Roc.of(values, truths == label)):
                curves[label] = curve
        return cls(predictor, labels, rows, truths, answers, confusion[np.ix_(labels, labels)], curves)

    @property
    def accuracy(self) -> float:
        return float(_share(np.array(self.confusion.trace()), np.array(self.confusion.sum())))

    @property
    def precision(self) -> Floats:
        """Of the points that were given a class, the share that have it."""
        return _share(np.diag(self.confusion), self.confusion.sum(axis=0))

    @property
    def recall(self) -> Floats:
        """Of the points that have a class, the share that were given it."""
        return _share(np.diag(self.confusion), self.confusion.sum(axis=1))

    @property
    def f1(self) -> Floats:
        return _share(2 * np.diag(self.confusion), self.confusion.sum(axis=0) + self.confusion.sum(axis=1))

    @property
    def areas(self) -> Floats:
        return np.array(
            [self.curves[label].area if label in self.curves else np.nan for label in self.labels]
        )

    @property
    def row_shares(self) -> Floats:
        """Each cell's share of its true class."""
        return self.confusion / np.maximum(self.confusion.sum(axis=1, keepdims=True), 1)

    def rows_in(self, truth: int, answer: int) -> Ints:
        """The dataset's rows in one cell of the confusion matrix, by labels."""
        return self.rows[(self.truths == truth) & (self.answers == answer)]

    def operating_point(self, label: int) -> tuple[float, float]:
        """The false and true positive rates of the answers as they are."""
        place = int(self.labels.searchsorted(label))
        others = np.delete(self.confusion, place, axis=0)
        return float(others[:, place].sum() / others.sum()), float(self.recall[place])

    def threshold_near(self, label: int, false_rate: float, true_rate: float) -> float:
        """Of two classes: a threshold that puts the answers at the nearest point of this class's curve."""
        curve = self.curves[label]
        nearest = int(np.hypot(curve.false_rates - false_rate, curve.true_rates - true_rate).argmin())
        is_same = (curve.false_rates == curve.false_rates[nearest]) & (
            curve.true_rates == curve.true_rates[nearest]
        )
        last = int(np.flatnonzero(is_same)[-1])
        # Midway between the last point that is let in and the first that is kept out.
        ends = np.append(curve.cuts, -np.inf)[[last, last + 1]]
        chance = float(
            (sigmoid(ends) if isinstance(self.predictor.output, Softmax) else ends.clip(0, 1)).mean()
        )
        threshold = chance if label == self.predictor.classes[1] else 1 - chance
        return min(max(threshold, THRESHOLD_MARGIN), 1 - THRESHOLD_MARGIN)


def mean_of_defined(shares: Floats) -> float:
    defined = shares[~np.isnan(shares)]
    return float(defined.mean()) if len(defined) else np.nan


def _share(part: Ints, whole: Ints) -> Floats:
    with np.errstate(invalid="ignore"):
        return part / whole


def _rankings(predictor: Predictor, scores: Floats) -> Floats:
    """One row a class, higher where the model leans more towards it."""
    output = predictor.output
    class_scores = output.class_scores(scores)
    # Log-odds keep the order of points whose probabilities have all been rounded to 1.
    if len(class_scores) == 2 and (isinstance(output, Softmax) or not output.has_probabilities):
        return class_scores - class_scores[::-1]
    return output.probabilities(scores) if output.has_probabilities else class_scores
