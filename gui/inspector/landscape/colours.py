"""The colours of a landscape's heights."""

from PySide6.QtGui import QColor

from gui.theme import Theme, is_light, mixed


def ground_colours(theme: Theme, count: int) -> list[QColor]:
    """From the valley's floor up: the lowest ground is the brightest, on light paper and on dark."""
    blue, green, violet, yellow = map(theme.class_colour, (0, 2, 6, 7))
    on_light = (yellow, 0.14), (green, 0.3), (QColor(theme.accent), 0.56)
    stops = on_light if is_light(theme) else ((green, 0.62), (blue, 0.42), (violet, 0.16))
    low, middle, high = (mixed(QColor(theme.paper), hue, share) for hue, share in stops)
    heights = [n / max(count - 1, 1) for n in range(count)]
    return [mixed(low, middle, h / 0.4) if h < 0.4 else mixed(middle, high, (h - 0.4) / 0.6) for h in heights]
