"""Writing a file so that it is either whole or as it was."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from model.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A draft beside the file, which takes its place in one step once it is safely on the disk."""
    # Through a link, the file that it points to is the one to replace.
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.part")
    existed = False
    try:
        existed = target.exists()
        if existed and not target.is_file():
            raise OSError(0, "it is not an ordinary file")
        if existed and not os.access(target, os.W_OK):
            raise OSError(0, "it is read-only")
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if existed:
            with suppress(OSError):
                shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        cause = "its folder does not exist" if isinstance(error, FileNotFoundError) else error.strerror
        rest = "The earlier file is whole." if existed and target.is_file() else "Nothing was written."
        raise InputError(f"“{path}” could not be written: {cause or error}. {rest}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
