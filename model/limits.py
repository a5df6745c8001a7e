"""Sizes past which the product refuses, before it takes the memory."""

from model.errors import InputError

FILE_BYTES = 10**9
ROWS = 5_000_000
FEATURES = 2_000
CELLS = 100_000_000
CLASSES = 50
HIDDEN_LAYERS = 8
UNITS = 256
ITERATIONS = 1_000_000
SQUARE_MATRIX_WEIGHTS = 5_000
RUNS = 6
# Squares and sums of larger values overflow.
MAGNITUDE = 1e100


def check(count: int, limit: int, things: str, subject: str = "The data") -> None:
    if count > limit:
        raise InputError(f"{subject} has {count:,} {things}; the limit is {limit:,}.")


def check_shape(rows: int, features: int, subject: str = "The data") -> None:
    check(rows, ROWS, "rows", subject)
    check(features, FEATURES, "features", subject)
    check(rows * features, CELLS, "cells", subject)
