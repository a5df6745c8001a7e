"""What the tabs that have a switch can show of a frame."""

from model.frame import Frame
from model.inside import has_branches, has_space, has_units
from model.landscape import has_landscape


def surface_subjects(frame: Frame) -> list[str]:
    if frame.moment is None:
        return []
    has_probabilities = frame.moment.predictor.output.has_probabilities
    return ["probability"] * has_probabilities + ["loss"] * has_landscape(frame.moment.run)


def inside_subjects(frame: Frame) -> list[str]:
    if frame.moment is None:
        return []
    learner = frame.moment.run.learner
    return ["diagram"] * (has_units(learner) or has_branches(learner)) + ["space"] * has_space(learner)
