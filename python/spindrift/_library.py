"""The C interface of spindrift/c_api.h, under ctypes, which releases the GIL for each call."""

from __future__ import annotations

import atexit
import ctypes
import functools
import numbers
import os
import struct
import sys
import threading
import time
import types
import warnings
from collections.abc import Generator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Callable, ClassVar, NamedTuple, NoReturn

import numpy as np

if TYPE_CHECKING:
    from ._arrays import Kind

Progress = Callable[[float], object]


class Error(ValueError):
    """A refusal or a failure. The text names the cause and the remedy."""


class DeviceError(Error):
    """The GPU is unusable, is full or has failed."""


class ResultWarning(UserWarning):
    """A result is likely to mislead. The text names the remedy."""


class DeviceArray(NamedTuple):
    """An argument in CUDA memory."""

    owner: object
    address: int
    dtype: np.dtype[Any]
    shape: tuple[int, ...]


class Stream(NamedTuple):
    handle: int


class Texts(tuple[str, ...]):
    """An argument that is a list of texts."""


# In the order of spindrift_type.
DTYPES = [np.dtype(code) for code in ("f4", "f8", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8")]
NUMBER, TEXT, TEXTS, STREAM = range(len(DTYPES), len(DTYPES) + 4)
TYPE_OF_DTYPE = {dtype: code for code, dtype in enumerate(DTYPES)}
EXCEPTION_OF_STATUS = {1: Error, 2: DeviceError, 3: MemoryError, 4: Error}


class Value(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("type", ctypes.c_int32),
        ("on_device", ctypes.c_int32),
        ("data", ctypes.c_void_p),
        ("rows", ctypes.c_int64),
        ("columns", ctypes.c_int64),
        ("number", ctypes.c_double),
    )


# Packing a Value is several times as fast as constructing one.
pack_value = struct.Struct("PiiPqqd").pack
pack_caller = struct.Struct("PPP").pack

# Both callbacks resume the generator of serve(), which is the caller's context. Ctrl-C is then
# raised within its try block. On entering a function it would be raised before any, and be lost.
ON_RESULT = ctypes.CFUNCTYPE(None, ctypes.py_object, ctypes.c_void_p)(types.GeneratorType.send)
ON_PROGRESS = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.py_object, ctypes.c_double)(
    types.GeneratorType.send
)
CALLBACKS = [ctypes.cast(callback, ctypes.c_void_p).value for callback in (ON_RESULT, ON_PROGRESS)]

library = ctypes.CDLL(str(Path(__file__).with_name("libSpindriftC.so.1").resolve()))
library.spindrift_create.argtypes = library.spindrift_call.argtypes = (
    ctypes.c_void_p,
    ctypes.c_char_p,
    ctypes.c_char_p,
    ctypes.c_int64,
    ctypes.c_char_p,
)
library.spindrift_destroy.argtypes = library.spindrift_free.argtypes = (ctypes.c_void_p,)
library.spindrift_destroy.restype = library.spindrift_free.restype = None
library.spindrift_allocate.argtypes = (ctypes.c_int64,)
library.spindrift_allocate.restype = ctypes.c_void_p
library.spindrift_last_error.restype = ctypes.c_char_p


class Block:
    """Host memory for a large result. It is recycled, which saves the page faults of a new one."""

    FEWEST_BYTES = 128 << 10
    address = None

    def __init__(self, shape: tuple[int, ...], dtype: np.dtype[Any], size: int) -> None:
        self.address = library.spindrift_allocate(size)
        if not self.address:
            raise MemoryError(f"There is no room for a result of {size / 2**30:.1f} GiB.")
        self.__array_interface__ = {
            "version": 3,
            "shape": shape,
            "typestr": dtype.str,
            "data": (self.address, False),
        }

    def __del__(self, free: Callable[[Any], None] = library.spindrift_free) -> None:
        free(self.address)


def warn(message: str) -> None:
    """Blames the first caller outside this package."""
    level = 1
    frame: types.FrameType | None = sys._getframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, ResultWarning, stacklevel=level)


@functools.cache
def c_name(name: str) -> ctypes.Array[ctypes.c_char]:
    return ctypes.create_string_buffer(name.encode())


def packed(name: str, value: Any, kept: list[object]) -> bytes:
    """A spindrift_value. What it points to is in `value` or in `kept`."""
    key = ctypes.addressof(c_name(name))
    if isinstance(value, np.ndarray) and value.ndim > 0 and value.dtype in TYPE_OF_DTYPE:
        columns = value.shape[1] if value.ndim > 1 else 0
        address = value.ctypes.data
        return pack_value(key, TYPE_OF_DTYPE[value.dtype], 0, address, len(value), columns, 0)
    if isinstance(value, (float, int, numbers.Real, np.bool_, np.ndarray)):
        return pack_value(key, NUMBER, 0, 0, 0, 0, float(value))
    if isinstance(value, DeviceArray):
        rows, columns = (*value.shape, 0)[:2]
        code = TYPE_OF_DTYPE[value.dtype]
        return pack_value(key, code, 1, value.address, rows, columns, 0)
    if isinstance(value, Stream):
        return pack_value(key, STREAM, 0, value.handle, 0, 0, 0)
    if isinstance(value, str):
        code, text = TEXT, os.fsencode(value)
    elif isinstance(value, Texts):
        if any("\0" in word for word in value):
            raise Error(f"{name} must not hold a zero byte.")
        code, text = TEXTS, b"".join(os.fsencode(word) + b"\0" for word in value)
    else:
        raise TypeError(f"{name} cannot be a {type(value).__name__}.")
    buffer = ctypes.create_string_buffer(text)
    kept.append(buffer)
    return pack_value(key, code, 0, ctypes.addressof(buffer), len(text), 0, 0)


def received(value: Value, kind: Kind | None) -> Any:
    code = value.type
    if code == NUMBER:
        return value.number
    rows, columns = value.rows, value.columns
    if code in (TEXT, TEXTS):
        text = os.fsdecode(ctypes.string_at(value.data, rows))
        return text if code == TEXT else text.split("\0")[:-1]
    shape, dtype = (rows, columns) if columns else (rows,), DTYPES[code]
    if value.on_device and kind is not None:
        array, value.data = kind.empty(shape, dtype)
        return array
    size = rows * (columns or 1) * dtype.itemsize
    is_large = size >= Block.FEWEST_BYTES
    array = np.asarray(Block(shape, dtype, size)) if is_large else np.empty(shape, dtype)
    value.data = array.ctypes.data
    return array


class Exit:
    """Python kills a daemon thread that calls back while it shuts down, which would abort the
    process. So such calls are ended before."""

    thread: int | None = None
    calls: ClassVar[set[object]] = set()

    @classmethod
    def begin(cls) -> None:
        cls.thread = threading.get_ident()
        while cls.calls:
            time.sleep(0.01)

    @classmethod
    def check(cls) -> None:
        if cls.thread is not None and cls.thread != threading.get_ident():
            raise SystemExit


atexit.register(Exit.begin)
os.register_at_fork(after_in_child=Exit.calls.clear)


def serve(
    results: dict[str, Any], events: list[Any], kind: Kind | None, progress: Progress | None
) -> Generator[int, int | float, None]:
    """Answers the callbacks. Warnings, and an exception that ends the call, go to `events`."""
    try:
        while True:
            Exit.check()
            request = yield 1
            if isinstance(request, int):
                value = Value.from_address(request)
                if value.name == b"warning":
                    events.append(received(value, kind))
                else:
                    results[os.fsdecode(value.name)] = received(value, kind)
            elif progress is not None:
                progress(request)
    except GeneratorExit:
        return
    except BaseException as error:
        events.append(error)
    while True:
        yield 0


def invoke(
    entry: Any,
    target: object,
    name: str,
    arguments: Mapping[str, Any],
    kind: Kind | None,
    progress: Progress | None,
) -> dict[str, Any]:
    kept: list[object] = []
    values = [packed(key, value, kept) for key, value in arguments.items() if value is not None]
    results: dict[str, Any] = {}
    events: list[Any] = []
    server = serve(results, events, kind, progress)
    try:
        Exit.calls.add(server)
        if next(server):
            caller = pack_caller(id(server), *CALLBACKS)
            status = entry(target, name.encode(), b"".join(values), len(values), caller)
    finally:
        Exit.calls.discard(server)
    server.close()
    if events and isinstance(events[-1], BaseException):
        raise events.pop()
    if status:
        raise EXCEPTION_OF_STATUS[status](library.spindrift_last_error().decode(errors="replace"))
    for message in events:
        warn(message)
    return results


def call(
    function: str, arguments: Mapping[str, Any], progress: Progress | None = None
) -> dict[str, Any]:
    """Calls a free function. An argument that is None is left out."""
    return invoke(library.spindrift_call, None, function, arguments, None, progress)


class Handle:
    """Owns a spindrift_object, and the arrays that it reads."""

    pointer = ctypes.c_void_p()

    def __init__(
        self,
        name: str,
        arguments: Mapping[str, Any],
        kind: Kind | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.arguments, self.kind, self.progress = arguments, kind, progress
        self.pointer = ctypes.c_void_p()
        place = ctypes.addressof(self.pointer)
        self.facts = invoke(library.spindrift_create, place, name, arguments, kind, progress)

    def call(self, function: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
        return invoke(
            library.spindrift_call, self.pointer, function, arguments, self.kind, self.progress
        )

    def __reduce__(self) -> NoReturn:
        raise TypeError("A search or a run cannot be pickled or copied. Pass what it is made from.")

    def __del__(self, destroy: Callable[[Any], None] = library.spindrift_destroy) -> None:
        destroy(self.pointer)


VERSION: str = call("version", {})["version"]
