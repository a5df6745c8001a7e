"""Numbers and lists as people read them."""

import math
from collections.abc import Sequence


def number(value: float, decimals: int = 4) -> str:
    """Fixed decimals where they say enough, else significant digits; with a real minus sign."""
    size = abs(value)
    if not math.isfinite(size):
        return "too large" if math.isinf(size) else "–"
    plain = size == 0 or 10.0 ** (1 - decimals) <= size < 1e7
    text = f"{value + 0.0:.{decimals}f}" if plain else f"{value:.{max(decimals - 2, 1)}e}"
    return text.replace("-", "−")


def to_resolution(value: float, resolution: float) -> str:
    """With just the digits that tell it from a value `resolution` away."""
    place = math.floor(math.log10(resolution) + 1e-9)
    if abs(value) < resolution / 2:
        return "0"
    if place >= -6 and abs(value) < 1e13 and place < 7:
        text = f"{value:.{max(-place, 0)}f}"
    else:
        text = f"{value:.{min(max(math.floor(math.log10(abs(value))) - place, 0), 16)}e}"
    return text.replace("-", "−")


def counted(count: int, thing: str, things: str = "") -> str:
    return f"{count:,} {thing if count == 1 else things or thing + 's'}"


def percent(share: float, decimals: int = 1) -> str:
    return f"{100 * share:.{decimals}f}%" if math.isfinite(share) else "–"


def chance(probability: float) -> str:
    """Two or three decimals, and six where fewer would read as 0 or 1."""
    if not 0 < round(probability, 3) < 1:
        return f"{probability:.6f}"
    return f"{probability:.{2 if round(probability, 2) == probability else 3}f}"


def quoted(text: str) -> str:
    return f"“{text[:39]}…”" if len(text) > 40 else f"“{text}”"


def listed(items: Sequence[object], most: int = 6) -> str:
    shown = [str(item) for item in items[:most]]
    if len(items) > most:
        shown.append(f"{len(items) - most:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def named(names: Sequence[str]) -> str:
    return listed([quoted(name) for name in names], most=8)


def lines_named(lines: Sequence[int]) -> str:
    return f"line{'' if len(lines) == 1 else 's'} {listed(lines)}"
