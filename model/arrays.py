"""Names for the kinds of array.

Points in the data's units are N × D, one a row, as in a table. Everything computed from them
(inputs, scores, probabilities) has one *column* a point, which NumPy runs through much faster.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
