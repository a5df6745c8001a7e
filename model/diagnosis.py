"""What went wrong with a run, in plain words, and what to do about it."""

from dataclasses import dataclass

from model.classifiers.learner import Status
from model.errors import Remedy
from model.training import Run


@dataclass(frozen=True)
class Finding:
    kind: str
    text: str
    remedy: Remedy | None = None
    # Worth a word in the status line, and no banner.
    quiet: bool = False


def diagnose(run: Run, iteration: int | None = None) -> list[Finding]:
    """What there is to say with that iteration on screen, the most pressing first."""
    if run.history.status is Status.DIVERGED and run.history.step(iteration).iteration == run.history.last:
        remedy = Remedy("Use a safe rate", {"rate": None})
        return [Finding("diverged", "The loss ran away, because the rate is too high.", remedy)]
    return []
