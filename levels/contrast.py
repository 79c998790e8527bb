"""How well a palette's ink stands out from its paper."""

from levels.schema import Palette
from levels.values import channels


def contrast(palette: Palette) -> float:
    """Of ink on paper, as WCAG defines it."""

    def luminance(colour: str) -> float:
        red, green, blue = (
            value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4
            for value in channels(colour)
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    darker, lighter = sorted(map(luminance, (palette.ink, palette.paper)))
    return (lighter + 0.05) / (darker + 0.05)
