"""The table of the points."""
