"""The C library under pymunk, for the calls that are made many times in every tick.

pymunk's wrappers cost several times what these functions do. Its version is pinned for this.
"""

from collections.abc import Callable
from importlib import import_module
from types import ModuleType
from typing import Any

import pymunk
from pymunk.batch import BodyFields

_binding = import_module("pymunk._chipmunk")
ffi: Any = _binding.ffi
lib: Any = ModuleType("lib")  # Python finds a module's names faster than cffi finds its own
vars(lib).update(vars(_binding.lib))
_COMPLEX_POINTER = ffi.typeof("double _Complex *")

# pymunk routes every assignment through this, which does nothing but satisfy a type checker and
# costs a sixth of building a world.
del import_module("pymunk._typing_attr").TypingAttrMixing.__setattr__


def pair(vector: complex) -> tuple[float, float]:
    return vector.real, vector.imag


def vector(c_vector: Any) -> complex:
    return complex(c_vector.x, c_vector.y)


def vector_writer() -> Callable[[complex], Any]:
    """Makes a quicker stand-in for `pair`, in a call to C.

    It writes over one C vector, so each result is good until the next, and on one thread.
    """
    pointer = ffi.new("cpVect *")
    c_vector, cell = pointer[0], as_complex(pointer)

    def write(vector: complex) -> Any:
        cell[0] = vector
        return c_vector

    return write


def as_complex(pointer: Any) -> Any:
    """A C vector is laid out as a complex number is. This does not keep the memory alive."""
    return ffi.cast(_COMPLEX_POINTER, pointer)


def free_joint(joint: Any) -> None:
    """The collector may come to it before its space or after."""
    if space := lib.cpConstraintGetSpace(joint):
        lib.cpSpaceRemoveConstraint(space, joint)
    lib.cpConstraintFree(joint)


class MotionReader:
    """pymunk's batch read of every body, with its set-up done once.

    A read fills `places`, `velocities` and `numbers`, which are views of the same memory.
    """

    _FIELDS = (
        BodyFields.BODY_ID
        | BodyFields.POSITION
        | BodyFields.ANGLE
        | BodyFields.VELOCITY
        | BodyFields.ANGULAR_VELOCITY
    )
    _COLLECT = ffi.addressof(_binding.lib, "pmSpaceBodyGetIteratorFuncBatched")
    _ID_BYTES, _NUMBER_BYTES = ffi.sizeof("uintptr_t"), ffi.sizeof("cpFloat")

    def __init__(self, space: pymunk.Space) -> None:
        self._space, self._batch = space._space, ffi.new("pmBatchedData *")
        self._batch.fields = self._FIELDS.value
        self._batch.intArray = self._ids = ffi.gc(lib.pmIntArrayNew(0), lib.pmIntArrayFree)
        self._batch.floatArray = self._numbers = ffi.gc(
            lib.pmFloatArrayNew(0), lib.pmFloatArrayFree
        )
        self._count = 0

    def read(self) -> bytes:
        """Returns the roll: the bodies' `ids` in order, as bytes, which are quick to compare."""
        self._ids.num = self._numbers.num = 0
        lib.cpSpaceEachBody(self._space, self._COLLECT, self._batch)
        if (count := self._ids.num) != self._count:  # so the arrays may have moved
            self._count, first = count, self._numbers.arr
            self._id_bytes = ffi.buffer(self._ids.arr, count * self._ID_BYTES)
            self.places, self.velocities = as_complex(first), as_complex(first + 3)
            memory = ffi.buffer(first, self._numbers.num * self._NUMBER_BYTES)
            self.numbers = memoryview(memory).cast("d")
        roll: bytes = self._id_bytes[:]
        return roll

    @staticmethod
    def row(rank: int) -> tuple[int, int, int]:
        """That body's index in `places` and `velocities`, then its angle's and its spin's."""
        return 3 * rank, 6 * rank + 2, 6 * rank + 5  # each has x, y, angle, vx, vy and spin

    @staticmethod
    def ids(roll: bytes) -> memoryview:
        return memoryview(roll).cast("P")
