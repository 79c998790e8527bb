"""How sRGB pixels look: their luminance, their place in CIELAB, and the same to a dichromat."""

import numpy as np

_CODES = np.arange(256) / 255
_LINEAR = np.where(_CODES <= 0.04045, _CODES / 12.92, ((_CODES + 0.055) / 1.055) ** 2.4)
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
VISIONS = {
    "typical": np.eye(3),
    "protanopia": np.array(
        [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.0520]]
    ),
    "deuteranopia": np.array(
        [[0.3673, 0.8606, -0.2280], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]]
    ),
    "tritanopia": np.array(
        [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]]
    ),
}


def linear(pixels, vision="typical"):
    return np.clip(_LINEAR[pixels] @ VISIONS[vision].T, 0, 1)


def luminance(pixels, vision="typical"):
    return linear(pixels, vision) @ TO_XYZ[1]


def lab(light):
    """Of linear RGB. The distance between two is their ΔE*ab."""
    shares = light @ TO_XYZ.T / TO_XYZ.sum(axis=1)
    x, y, z = np.where(shares > 0.008856, np.cbrt(shares), 7.787 * shares + 16 / 116).T
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)]).T
