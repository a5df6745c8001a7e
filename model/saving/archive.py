"""The container: one JSON document and bare arrays of numbers, in a zip archive."""

import json
import math
import struct
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import numpy as np
from numpy.typing import NDArray

from model import limits
from model.atomic import replacing
from model.errors import InputError
from model.interruption import checkpoint
from model.suffixes import EXPERIMENT_SUFFIX, is_experiment

FORMAT = "boundary-lab experiment"
VERSION = 1
DOCUMENT = "experiment.json"
DOCUMENT_BYTES = 16 * 2**20
# The largest dataset, and room for its runs.
UNPACKED_BYTES = 8 * limits.CELLS + 700 * 10**6
CHUNK_BYTES = 4 * 2**20
# An array's type is in its name, so nothing in the file decides how bytes become objects.
TYPES: dict[str, np.dtype[Any]] = {".f64": np.dtype("<f8"), ".i8": np.dtype("i1")}

Array = NDArray[Any]


def check_destination(path: Path) -> None:
    """An experiment goes only into a .blab file, so it can never take the place of a table."""
    if not is_experiment(path):
        raise InputError(
            f"An experiment's name must end in {EXPERIMENT_SUFFIX}, so “{path}” was left as it is."
        )
    if path.is_symlink() and not is_experiment(path.resolve()):
        raise InputError(f"“{path}” is a link to a file that is no experiment, and was left as it is.")


def write_archive(path: Path, document: Mapping[str, Any], arrays: Mapping[str, Array]) -> None:
    check_destination(path)
    text = json.dumps({"format": FORMAT, "version": VERSION, **document}, indent=1, allow_nan=False)
    total, done = sum(array.nbytes for array in arrays.values()), 0
    limits.check(len(text), DOCUMENT_BYTES, "bytes of names and settings", "The experiment")
    limits.check(total + len(text), UNPACKED_BYTES, "bytes", "The experiment")
    # Measured numbers hardly compress, and trying takes twenty times as long as writing them.
    with replacing(path) as file, ZipFile(file, "w") as archive:
        archive.writestr(ZipInfo(DOCUMENT), text)
        for name, array in arrays.items():
            flat = np.ascontiguousarray(array, TYPES[Path(name).suffix]).reshape(-1).view(np.uint8)
            with archive.open(ZipInfo(name), "w") as member:
                for first in range(0, len(flat), CHUNK_BYTES):
                    checkpoint(done / total)
                    done += member.write(flat[first : first + CHUNK_BYTES].data)


class Archive:
    def __init__(self, members: ZipFile) -> None:
        self._members = members
        listed = members.infolist()
        if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in listed):
            raise ValueError("it is packed by a method other than deflate")
        self._total, self._done = sum(member.file_size for member in listed), 0
        limits.check(self._total, UNPACKED_BYTES, "bytes when unpacked", "It")
        limits.check(self._size(DOCUMENT), DOCUMENT_BYTES, "bytes of names and settings", "It")
        with members.open(DOCUMENT) as member:
            self.document = json.loads(member.read(DOCUMENT_BYTES))
        if self.document["format"] != FORMAT or type(self.document["version"]) is not int:
            raise ValueError("it is of another format")
        if self.document["version"] > VERSION:
            raise InputError(
                f"It was saved by a newer Boundary Lab, in format {self.document['version']}; "
                f"this one reads format {VERSION}. Update Boundary Lab to open it."
            )

    def array(self, name: str, *shape: int) -> Array:
        """The array of that name, which must have that shape. The first length may be −1, for any."""
        kind, size = TYPES[Path(name).suffix], self._size(name)
        if shape and shape[0] == -1:
            shape = (size // kind.itemsize // math.prod(shape[1:]), *shape[1:])
        if min(shape, default=0) < 0 or size != math.prod(shape) * kind.itemsize:
            raise ValueError(f"{name} has the wrong size")
        flat = np.empty(size, np.uint8)
        with self._members.open(name) as member:
            for first in range(0, size, CHUNK_BYTES):
                checkpoint(min(self._done / self._total, 1))
                flat[first : first + CHUNK_BYTES] = np.frombuffer(member.read(CHUNK_BYTES), np.uint8)
                self._done += min(CHUNK_BYTES, size - first)
        return flat.view(kind).reshape(shape)

    def _size(self, name: str) -> int:
        if name not in self._members.namelist():
            raise KeyError(name)
        return self._members.getinfo(name).file_size


_DAMAGE = (BadZipFile, EOFError, OSError, RuntimeError, OverflowError, TypeError, struct.error, zlib.error)


@contextmanager
def reading(path: Path) -> Iterator[Archive]:
    """Whatever is found wrong inside the block becomes one message that names the file."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise InputError(f"“{path}” cannot be opened: {error.strerror}.") from None
    damaged = f"“{path.name}” is damaged, or is not a Boundary Lab experiment"
    try:
        with file, ZipFile(file) as members:
            yield Archive(members)
    except InputError as error:
        raise InputError(f"“{path.name}” cannot be opened. {error}") from None
    except KeyError as error:
        raise InputError(f"{damaged}: {error} is missing.") from None
    except ValueError as error:
        raise InputError(f"{damaged}: {error}.") from None
    except _DAMAGE:
        raise InputError(f"{damaged}.") from None
