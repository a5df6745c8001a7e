"""The experiment file (.blab): a zip archive of JSON and arrays. docs/file-format.md describes it."""

from model.saving.archive import check_destination
from model.saving.experiment_file import open_experiment, save_experiment
from model.saving.plain import settings_from_plain, settings_to_plain, view_from_plain, view_to_plain

__all__ = [
    "check_destination",
    "open_experiment",
    "save_experiment",
    "settings_from_plain",
    "settings_to_plain",
    "view_from_plain",
    "view_to_plain",
]
