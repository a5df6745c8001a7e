"""The canvas for data with one feature, or with more than two."""
