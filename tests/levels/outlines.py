"""Outlines of 1,000 points that are slow for simple methods: long edges, side by side."""

import cmath
import math


def comb():
    teeth = [complex(n + 900 * (n % 2), 900 * (n % 2)) for n in range(997)]
    return [*teeth, 996 - 9j, 400 - 9j, -9j]


def spiral():
    def arm(gap):
        return [cmath.rect(60 + gap + n * 1.8, n / 4) for n in range(500)]

    return [complex(round(p.real), round(p.imag)) for p in arm(20) + arm(0)[::-1]]


def star():
    points = (cmath.rect(999 if n % 2 else 400, math.tau * n / 1000) for n in range(1000))
    return [complex(round(p.real), round(p.imag)) for p in points]
