"""A model and its results, as files for other programs."""
