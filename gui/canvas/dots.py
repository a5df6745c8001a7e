"""Very many points as plain dots, drawn with NumPy."""

from functools import lru_cache

import numpy as np
from PySide6.QtGui import QImage

from model.arrays import Floats, Ints, Mask

KINDS = 256


@lru_cache(maxsize=1)
def _ranks() -> Ints:
    return np.random.default_rng(0).integers(1, 256, 65_521, np.uint16) * np.uint16(KINDS)


def dots_image(
    pixels: Floats,
    kinds: Ints | Mask,
    colours: list[int],
    size: tuple[float, float],
    ratio: float,
    width: int,
) -> QImage:
    """Dots `width` pixels across, inside the picture; `kinds` index opaque or clear ARGB `colours`.

    Where dots overlap a random one is on top, so the class that comes last in the file hides no other.
    """
    columns, rows, side = int(size[0] * ratio) + 1, int(size[1] * ratio) + 1, max(round(width * ratio), 1)
    stride = columns + side
    places = (pixels[:, 1] * ratio).astype(np.intp) * stride + (pixels[:, 0] * ratio).astype(np.intp)
    centres = np.zeros((rows + side, stride), np.uint16)
    ranked = np.resize(_ranks(), len(kinds)) + kinds.astype(np.uint16) + np.uint16(1)
    np.maximum.at(centres.ravel(), places + side // 2 * (stride + 1), ranked)
    covered = np.zeros((rows, columns), np.uint16)
    for down, right in np.ndindex(side, side):
        if np.hypot(down - (side - 1) / 2, right - (side - 1) / 2) <= side / 2:
            np.maximum(covered, centres[down : down + rows, right : right + columns], out=covered)
    argb = np.array([0, *colours], np.uint32).take(covered.astype(np.uint8))
    image = QImage(argb.data, columns, rows, QImage.Format.Format_ARGB32_Premultiplied).copy()
    image.setDevicePixelRatio(ratio)
    return image
