"""The C library under pymunk, for the calls that are made many times in every tick.

pymunk's wrappers cost several times what these functions do. Its version is pinned for this.
"""

from importlib import import_module
from typing import Any

_binding = import_module("pymunk._chipmunk")
ffi: Any = _binding.ffi
lib: Any = _binding.lib


def pair(vector: complex) -> tuple[float, float]:
    return vector.real, vector.imag
