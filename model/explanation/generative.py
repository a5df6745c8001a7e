"""Models that go by Bayes' rule: a prior for each class, times how likely the point is in it."""

import math

import numpy as np

from model.arrays import Floats, Mask
from model.caching import cached_property
from model.classifiers.bernoulli import BernoulliLearner
from model.explanation.account import Account
from model.explanation.sheet import (
    MOST_ROWS,
    Block,
    Entry,
    Note,
    Words,
    brief,
    exponential,
    formula,
    left_out,
    maths,
    over,
    table,
)
from model.explanation.weighted import LinearAccount
from model.frame import Moment
from model.geometry import Gaussian

# With more features than this only the variances are listed.
MOST_COVARIANCE_FEATURES = 3
BAYES = formula("P(k | x) = {}", over(maths("P(k) p(x | k)"), maths("Σ_[j] P(j) p(x | j)")))


def bayes_table(tags: list[Words], priors: Floats, log_densities: Floats) -> list[Block]:
    joint = np.log(priors) + log_densities
    total = np.logaddexp.reduce(joint)
    posteriors = np.exp(joint - total)
    rows = zip(tags, map(exponential, log_densities), map(exponential, joint), posteriors, strict=True)
    header: list[Words | str] = ["", maths("p(x | k)"), maths("× prior P(k)"), maths("p = P(k | x)")]
    return [table(header, [*rows, ("sum", "", exponential(total), posteriors.sum())], True)]


class GaussianAccount(Account):
    standardizes = False

    @staticmethod
    def fits(moment: Moment) -> bool:
        is_small = len(moment.run.problem.encoder.names) <= MOST_ROWS
        return is_small and moment.run.learner.gaussians(moment.step.weights) is not None

    @cached_property
    def gaussians(self) -> list[Gaussian]:
        return self.learner.gaussians(self.weights) or []

    @property
    def unit(self) -> Floats:
        """The inputs' unit, measured in those that are shown."""
        return self.encoder.scale.deviation if self.encoder.is_linear else np.ones(len(self.names))

    def model(self) -> list[Block]:
        names, unit, gaussians = self.names, self.unit, self.gaussians
        rows: list[list[Entry]] = [[maths("prior P(k)"), *(g.prior for g in gaussians)]]
        for n, name in enumerate(names):
            rows.append([maths("μ {}", name), *(self.in_units(n, g.mean[n]) for g in gaussians)])
        pairs = [(n, n) for n in range(len(names))]
        if is_whole := len(names) <= MOST_COVARIANCE_FEATURES:
            pairs += [(m, n) for n in range(len(names)) for m in range(n)]
        for m, n in pairs:
            title = maths("var {}", names[n]) if m == n else maths("cov {}", f"{names[m]}, {names[n]}")
            rows.append([title, *(g.covariance[m, n] * unit[m] * unit[n] for g in gaussians)])
        blocks: list[Block] = [BAYES, formula("p(x | k) = N(x; μ_[k], Σ_[k])"), table(["", *self.tags], rows)]
        if not is_whole:
            blocks.append(Note("Of each covariance matrix, only the diagonal is listed."))
        if LinearAccount.fits(self.moment):
            linear = LinearAccount(self.moment, self.view, self.in_data_units)
            blocks += [Note("With one covariance for all, the rule comes to linear scores."), *linear.model()]
        return blocks

    def working(self, inputs: Floats) -> list[Block]:
        def log_density(gaussian: Gaussian) -> float:
            offset = inputs[:-1, 0] - gaussian.mean
            distance = offset @ np.linalg.solve(gaussian.covariance, offset)
            spread = len(offset) * math.log(2 * math.pi) + np.linalg.slogdet(gaussian.covariance).logabsdet
            return float(-(distance + spread) / 2 - np.log(self.unit).sum())

        priors = np.array([gaussian.prior for gaussian in self.gaussians])
        return bayes_table(self.tags, priors, np.array([log_density(g) for g in self.gaussians]))

    def reading(self, scores: Floats) -> list[Block]:
        return []


class BernoulliAccount(Account):
    standardizes = False
    learner: BernoulliLearner

    @staticmethod
    def fits(moment: Moment) -> bool:
        return isinstance(moment.run.learner, BernoulliLearner)

    def model(self) -> list[Block]:
        return [
            BAYES,
            formula("p(x | k) = Π_[i] P(x_[i] | k)"),
            self._chances(np.ones(len(self.names), bool), [[maths("prior P(k)"), *self.learner.priors]]),
            *left_out(len(self.names), "features"),
        ]

    def working(self, inputs: Floats) -> list[Block]:
        priors = self.learner.priors
        log_densities = self.learner.scores(self.weights, inputs)[:, 0] - np.log(priors)
        on = inputs[:-1, 0] > self.learner.cuts
        chances = self.weights.reshape(len(priors), -1)
        impossible = (np.where(on, chances, 1 - chances) == 0).any(axis=1)
        notes: list[Block] = []
        if impossible.all():
            notes.append(Note("No class allows this point, so each chance of 0 counts as a tiny one."))
        else:
            log_densities[impossible] = -np.inf
        return [self._chances(on, []), *notes, *bayes_table(self.tags, priors, log_densities)]

    def reading(self, scores: Floats) -> list[Block]:
        return []

    def _chances(self, on: Mask, rows: list[list[Entry]]) -> Block:
        chances = self.weights.reshape(len(self.tags), -1).T
        for n, name in enumerate(self.names[:MOST_ROWS]):
            cut = brief(self.in_units(n, self.learner.cuts[n])).replace("inf", "∞")
            title = maths("P({} {} {})", name, ">" if on[n] else "≤", cut)
            rows.append([title, *(chances[n] if on[n] else 1 - chances[n])])
        return table(["", *self.tags], rows)
