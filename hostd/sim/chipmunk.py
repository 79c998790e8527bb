"""The C library under pymunk, for the calls that are made many times in every tick.

pymunk's wrappers cost several times what these functions do. Its version is pinned for this.
"""

from collections.abc import Iterator
from importlib import import_module
from typing import Any

import pymunk
from pymunk.batch import BodyFields

_binding = import_module("pymunk._chipmunk")
ffi: Any = _binding.ffi
lib: Any = _binding.lib

# pymunk routes every assignment through this, which does nothing but satisfy a type checker and
# costs a sixth of building a world.
del import_module("pymunk._typing_attr").TypingAttrMixing.__setattr__


def pair(vector: complex) -> tuple[float, float]:
    return vector.real, vector.imag


def vector(c_vector: Any) -> complex:
    return complex(c_vector.x, c_vector.y)


def free_joint(joint: Any) -> None:
    """The collector may come to it before its space or after."""
    if space := lib.cpConstraintGetSpace(joint):
        lib.cpSpaceRemoveConstraint(space, joint)
    lib.cpConstraintFree(joint)


class MotionReader:
    """pymunk's batch read of every body, with its set-up done once."""

    _FIELDS = (
        BodyFields.BODY_ID
        | BodyFields.POSITION
        | BodyFields.ANGLE
        | BodyFields.VELOCITY
        | BodyFields.ANGULAR_VELOCITY
    )
    _COLLECT = ffi.addressof(lib, "pmSpaceBodyGetIteratorFuncBatched")
    _ID_BYTES, _NUMBER_BYTES = ffi.sizeof("uintptr_t"), ffi.sizeof("cpFloat")

    def __init__(self, space: pymunk.Space) -> None:
        self._space, self._batch = space._space, ffi.new("pmBatchedData *")
        self._batch.fields = self._FIELDS.value
        self._batch.intArray = self._ids = ffi.gc(lib.pmIntArrayNew(0), lib.pmIntArrayFree)
        self._batch.floatArray = self._numbers = ffi.gc(
            lib.pmFloatArrayNew(0), lib.pmFloatArrayFree
        )

    def read(self) -> Iterator[tuple[int, float, float, float, float, float, float]]:
        """Each body's id, x, y, angle, vx, vy and spin. Good until the next read."""
        ids, numbers = self._ids, self._numbers
        ids.num = numbers.num = 0
        lib.cpSpaceEachBody(self._space, self._COLLECT, self._batch)
        each_id = memoryview(ffi.buffer(ids.arr, ids.num * self._ID_BYTES)).cast("P")
        n = iter(memoryview(ffi.buffer(numbers.arr, numbers.num * self._NUMBER_BYTES)).cast("d"))
        return zip(each_id, n, n, n, n, n, n, strict=True)
