"""Pixels as PNG files. A picture is rows × columns of 0xAARRGGBB, and opaque."""

import os
import shutil
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from model.atomic import replacing
from model.errors import InputError
from model.interruption import checkpoint

Pixels = NDArray[np.uint32]


def write_png(path: Path, pixels: Pixels) -> None:
    with replacing(path) as file:
        _encode(file, pixels)
        checkpoint()


def write_frames(folder: Path, pictures: Iterable[Pixels]) -> Path:
    """Into a new folder, so that two runs never mix. A name that is taken gets a number."""
    draft = folder.with_name(f".{folder.name[:40]}.{os.urandom(4).hex()}.part")
    try:
        draft.mkdir()
        for number, pixels in enumerate(pictures, 1):
            with (draft / f"frame-{number:03}.png").open("wb") as file:
                _encode(file, pixels)
        checkpoint()
        names = (folder if n == 1 else folder.with_name(f"{folder.name}-{n}") for n in count(1))
        return draft.rename(next(name for name in names if not os.path.lexists(name)))
    except OSError as error:
        raise InputError(f"“{folder}” could not be written: {error.strerror or error}.") from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _encode(file: BinaryIO, pixels: Pixels) -> None:
    from PIL import Image

    height, width = pixels.shape
    Image.frombytes("RGB", (width, height), pixels.astype("<u4", copy=False).data, "raw", "BGRX").save(
        file, "PNG"
    )
