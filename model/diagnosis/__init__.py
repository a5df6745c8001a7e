"""What went wrong with a run, in plain words, and what to do about it."""

import numpy as np

from model.diagnosis import course, data, fit, units
from model.diagnosis.case import Case, Finding
from model.training import Run

__all__ = ["Finding", "diagnose"]

# Each of these would also set off later ones, so only the first that applies is told.
CAUSES = (
    data.badly_scaled,
    course.diverged,
    units.dead,
    units.saturated,
    course.oscillating,
    fit.sure_and_wrong,
    fit.same_everywhere,
    fit.separable,
    course.stalled,
    course.unfinished,
    fit.no_straight_line,
)
ASIDES = (data.singular_covariance, data.constant_feature)


def diagnose(run: Run, iteration: int | None = None) -> list[Finding]:
    """What there is to say with that iteration on screen, the most pressing first."""
    if len(run.history) == 0:
        return []
    case = Case(run, iteration)
    with np.errstate(all="ignore"):
        cause = next(filter(None, (check(case) for check in CAUSES)), None)
        findings = filter(None, [cause, *(check(case) for check in ASIDES)])
    return sorted(findings, key=lambda finding: finding.quiet)
