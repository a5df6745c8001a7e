"""An animated GIF, written a frame at a time so that memory does not grow with its length."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from model.atomic import replacing
from model.exports.images import Pixels
from model.interruption import checkpoint

Bytes = NDArray[np.uint8]

RGB = 0xFFFFFF
# The palette's first entry is no colour: it lets the frame before show through.
UNCHANGED = 0
COLOURS = 255
# The commonest colours are the paper, the ink and the markers. They are kept exactly.
EXACT_COLOURS = 16
LEAVE_IN_PLACE = 1
TRAILER = b";"


class Palette:
    """One for the whole film: a colour always gets the same entry, so nothing flickers."""

    def __init__(self, samples: Iterable[Pixels]) -> None:
        from PIL import Image

        tallies = [np.unique(pixels & RGB, return_counts=True) for pixels in samples]
        colours, places = np.unique(np.concatenate([seen for seen, _ in tallies]), return_inverse=True)
        counts = np.bincount(places, np.concatenate([times for _, times in tallies]))
        exact = _channels(colours[np.argsort(-counts, kind="stable")[:EXACT_COLOURS]])
        # By the root of their areas, so that a flat background does not crowd out gradients and small marks.
        votes = _channels(np.repeat(colours, np.sqrt(counts).astype(int)))
        chosen = Image.fromarray(votes[None]).quantize(COLOURS - EXACT_COLOURS).getpalette()
        self.entries: Bytes = np.concatenate([exact[:1], exact, np.array(chosen, np.uint8).reshape(-1, 3)])
        self._known = np.zeros(RGB + 1, np.uint8)

    def indices(self, pixels: Pixels) -> Bytes:
        """The nearest entries. Pillow's own look-up is coarser, and turns a smooth gradient into bands."""
        colours = pixels & RGB
        new = np.unique(colours[self._known.take(colours) == UNCHANGED])
        entries = self.entries[1:].astype(np.float32)
        for block in np.array_split(new, len(new) // 4096 + 1):
            distances = (entries**2).sum(axis=1) - 2 * _channels(block).astype(np.float32) @ entries.T
            self._known[block] = 1 + distances.argmin(axis=1)
        return self._known.take(colours)


def write_gif(path: Path, palette: Palette, frames: Iterable[tuple[Pixels, int]]) -> None:
    """Each frame is a picture and its milliseconds. The film loops."""
    from PIL import GifImagePlugin, Image

    def encoded(indices: Bytes, milliseconds: int) -> bytes:
        options = {"duration": milliseconds, "transparency": UNCHANGED, "disposal": LEAVE_IN_PLACE}
        pieces = GifImagePlugin.getdata(Image.fromarray(indices), (0, 0), **options)
        data = b"".join(pieces)
        # Pillow leaves this list in a reference cycle, where it would wait for the garbage collector.
        pieces.clear()
        return data

    with replacing(path) as file:
        before: Bytes | None = None
        for pixels, milliseconds in frames:
            indices = palette.indices(pixels)
            if before is None:
                screen = Image.new("P", (indices.shape[1], indices.shape[0]))
                screen.putpalette(palette.entries.tobytes())
                file.writelines(GifImagePlugin.getheader(screen, info={"loop": 0})[0])
            file.write(encoded(indices if before is None else _changes(before, indices), milliseconds))
            before = indices
            checkpoint()
        file.write(TRAILER)


def _changes(before: Bytes, after: Bytes) -> Bytes:
    """A stretch of one colour is left out only if all of it is unchanged: whole stretches compress best."""
    flat = after.ravel()
    starts = np.flatnonzero(np.append(True, flat[1:] != flat[:-1]))
    changed = np.logical_or.reduceat(flat != before.ravel(), starts)
    return (flat * np.repeat(changed, np.diff(starts, append=len(flat)))).reshape(after.shape)


def _channels(colours: NDArray[np.integer]) -> Bytes:
    return np.stack([colours >> 16, colours >> 8, colours], axis=-1).astype(np.uint8)
