"""What a plane through three features or more leaves out, and the data that has only what it shows."""

from dataclasses import replace

import numpy as np

from model.arrays import Ints, Mask
from model.batch import block_slices
from model.data.dataset import Dataset
from model.experiment import Experiment
from model.interruption import checkpoint
from model.plane import SEPARATING_TITLE, Plane, plane_for
from model.predictor import Predictor


def differs_from_plane(predictor: Predictor, plane: Plane, dataset: Dataset, rows: Ints) -> Mask:
    """For each row: is its own prediction another than that for the spot of the plane where it is drawn?"""
    differs = np.empty(len(rows), bool)
    for block in block_slices(len(rows), max(dataset.dimensions // 8, 1)):
        checkpoint()
        own = predictor.predict(dataset.points.take(rows[block], axis=0))
        differs[block] = own != predictor.predict(plane.points(plane.positions.take(rows[block], axis=0)))
    return differs


def flattened(experiment: Experiment) -> Experiment:
    """With the two coordinates on screen as its only features, from iteration 0."""
    dataset, view = experiment.dataset, experiment.view
    if view.plane == "features":
        flat = dataset.with_features(view.plane_features)
    else:
        plane = plane_for(dataset, view)
        flat = replace(dataset, points=plane.positions, feature_names=plane.titles).rescaled()
        if plane.titles[0] == SEPARATING_TITLE:
            flat = replace(flat, source=replace(flat.source, fitted_to_labels=True))
        experiment = experiment.with_view(standardized_axes=False)
    return replace(experiment.with_points(flat), iteration=0)
