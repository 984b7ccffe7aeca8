"""Takes the arrays of any library, and gives results back as the same kind."""

from __future__ import annotations

import contextlib
import ctypes
import functools
import numbers
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._library import DeviceArray, Error, Stream

Array = Any
"""A NumPy array, a PyTorch tensor, a CuPy array, or anything that NumPy can convert."""

FLOAT32, FLOAT64 = np.dtype("f4"), np.dtype("f8")
NOTHING_TO_ENTER = contextlib.nullcontext()


def is_from(library: str, name: str, array: object) -> bool:
    """It imports nothing: a library that is not loaded has made no array."""
    return isinstance(array, getattr(sys.modules.get(library), name, ()))


def on_host(array: Array) -> NDArray[Any]:
    if type(array) is np.ndarray:
        return array
    if isinstance(array, (float, int, list, tuple)):
        return np.asarray(array)
    if is_from("torch", "Tensor", array):
        is_short = array.is_floating_point() and array.element_size() < 4
        array = (array.float() if is_short else array).detach().cpu().resolve_neg().numpy()
    elif is_from("cupy", "ndarray", array):
        array = array.get()
    elif is_from("numpy.ma", "MaskedArray", array) and np.ma.getmaskarray(array).any():  # type: ignore[no-untyped-call]
        raise Error("An array has masked values. Remove those points, or fill in the values.")
    elif hasattr(array, "__dlpack__") and not hasattr(array, "__array__"):
        array = np.from_dlpack(array)
    return np.asarray(array)


class Kind:
    """NumPy's arrays. Subclasses keep arrays on a GPU, or give results back as another kind."""

    xp: Any = np
    may_queue = False
    """Whether the caller's stream keeps all arguments in place until the work on them is done."""

    def take(self, array: Array) -> Array:
        """The array where the engine will read it."""
        return on_host(array)

    def give(self, array: Array) -> Array:
        """A result as the caller's kind of array."""
        return array

    def dtype_of(self, array: Array) -> np.dtype[Any]:
        dtype: np.dtype[Any] = array.dtype
        return dtype

    def packed(self, array: Array, dtype: np.dtype[Any], copy: bool) -> Array:
        """With this type, and with adjacent rows."""
        flags = array.flags
        if copy or array.dtype != dtype or not (flags.c_contiguous and flags.aligned):
            return np.array(array, dtype, order="C")
        return array

    def argument(self, array: Array) -> object:
        return array

    def zeros(self, shape: tuple[int, ...], dtype: str) -> Array:
        return self.xp.zeros(shape, dtype)

    def empty(self, shape: tuple[int, ...], dtype: np.dtype[Any]) -> tuple[Array, int]:
        """An array in CUDA memory, and its address."""
        raise Error("A result is in device memory, and the points are not.")

    def stream(self) -> Stream | None:
        return None

    def selected(self) -> contextlib.AbstractContextManager[object]:
        """While it is entered, the arrays' GPU is the current one."""
        return NOTHING_TO_ENTER

    def wait_for_other_stream(self) -> None:
        """Under another stream, a later call's arguments and free memory may still be in use."""

    def reals(self, array: Array, name: str, copy: bool = False) -> Array:
        """Floats of up to 32 bits become float32, and all other numbers float64."""
        array = self.take(array)
        dtype = self.dtype_of(array)
        if dtype.kind not in "fiu":
            raise TypeError(f"{name} holds {dtype}. It must hold real numbers.")
        is_float = dtype.kind == "f" and dtype.itemsize <= 4
        return self.packed(array, FLOAT32 if is_float else FLOAT64, copy)

    def points(self, array: Array, name: str, copy: bool = False) -> tuple[Array, int]:
        """N x 3 values, and the number of columns that were given."""
        array = self.reals(array, name, copy)
        shape = tuple(array.shape)
        if shape == (0,):
            return array.reshape(0, 3), 3
        if len(shape) != 2 or not 1 <= shape[1] <= 3:
            raise Error(f"{name} has the shape {shape}. It must be N x 3, N x 2 or N x 1.")
        if shape[1] == 3:
            return array, 3
        padded = self.zeros((shape[0], 3), self.dtype_of(array).name)
        padded[:, : shape[1]] = array
        return padded, shape[1]

    def values(self, values: Array, name: str, copy: bool = False) -> object:
        """The argument for None, for one number, or for a value or a row for each point."""
        if values is None or isinstance(values, (float, int, numbers.Real)):
            return values
        array = self.reals(values, name, copy)
        if array.ndim == 0:
            return float(array)
        if array.ndim > 2 or 0 in array.shape[1:]:
            raise Error(
                f"{name} has the shape {tuple(array.shape)}. It must have a value or a row of "
                "values for each point."
            )
        return self.argument(array)

    def whole_numbers(self, array: Array, name: str, points: int) -> Array:
        """A copy as int32, with one value for each point."""
        array = self.reals(array, name)
        if tuple(array.shape) != (points,):
            raise Error(f"{name} has the shape {tuple(array.shape)}, for {points} points.")
        if not bool(((array == array.round()) & (abs(array) < 2**31)).all()):
            raise Error(f"{name} must hold whole numbers that fit 32 bits.")
        return self.packed(array, np.dtype("i4"), True)


class Foreign(Kind):
    """Another library's arrays, which pass through NumPy. On the host, that makes no copy."""

    def __init__(self, namespace: Any, device: object) -> None:
        self.namespace, self.device = namespace, device

    def give(self, array: Array) -> Array:
        return self.namespace.asarray(array, device=self.device)


class DLTensor(ctypes.Structure):
    """The start of DLPack's DLManagedTensor."""

    _fields_ = (
        ("data", ctypes.c_void_p),
        ("device", ctypes.c_int32 * 2),
        ("ndim", ctypes.c_int32),
        ("dtype", ctypes.c_uint32),
        ("shape", ctypes.c_void_p),
        ("strides", ctypes.c_void_p),
        ("byte_offset", ctypes.c_uint64),
    )


capsule_pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


def address_in(capsule: object) -> int:
    tensor = DLTensor.from_address(capsule_pointer(capsule, b"dltensor"))
    return int((tensor.data or 0) + tensor.byte_offset)


class OnCuda(Kind):
    """Arrays that stay on their GPU. Work goes into the stream that was current at the start."""

    def __init__(self, library: Any, device: Any) -> None:
        self.xp, self.device, self.may_queue = library, device, True
        self.first_stream = self.current_stream()

    def current_stream(self) -> Any:
        raise NotImplementedError

    def capsule_of(self, array: Array) -> object:
        raise NotImplementedError

    def argument(self, array: Array) -> object:
        address = address_in(self.capsule_of(array))
        return DeviceArray(array, address, self.dtype_of(array), tuple(array.shape))

    def give(self, array: Array) -> Array:
        return self.take(array) if isinstance(array, np.ndarray) else array

    def wait_for_other_stream(self) -> None:
        if (stream := self.current_stream()) != self.first_stream:
            stream.synchronize()


@functools.cache
def dtype_from_torch(dtype: Any) -> np.dtype[Any]:
    is_short = dtype.is_floating_point and sys.modules["torch"].finfo(dtype).bits < 32
    return np.dtype("f2" if is_short else str(dtype).removeprefix("torch."))


@functools.cache
def dtype_in_torch(dtype: np.dtype[Any]) -> Any:
    return getattr(sys.modules["torch"], dtype.name)


class Torch(OnCuda):
    def selected(self) -> Any:
        is_current = self.xp.cuda.current_device() == self.device.index
        return NOTHING_TO_ENTER if is_current else self.xp.cuda.device(self.device)

    def current_stream(self) -> Any:
        return self.xp.cuda.current_stream(self.device.index)

    def stream(self) -> Stream:
        return Stream(self.first_stream.cuda_stream)

    def capsule_of(self, array: Array) -> object:
        return self.xp.utils.dlpack.to_dlpack(array)

    def take(self, array: Array) -> Array:
        if isinstance(array, self.xp.Tensor):
            if array.device == self.device and not (array.requires_grad or array.is_neg()):
                return array
        elif is_from("cupy", "ndarray", array):
            array, self.may_queue = self.xp.from_dlpack(array.copy()), False
        else:
            array = on_host(array)
            array = self.xp.from_numpy(np.array(array, array.dtype.newbyteorder("="), order="C"))
        return array.detach().resolve_neg().to(self.device)

    def dtype_of(self, array: Array) -> np.dtype[Any]:
        return dtype_from_torch(array.dtype)

    def packed(self, array: Array, dtype: np.dtype[Any], copy: bool) -> Array:
        if copy or array.dtype != dtype_in_torch(dtype):
            array = array.to(dtype_in_torch(dtype), copy=True)
        return array.contiguous()

    def zeros(self, shape: tuple[int, ...], dtype: str) -> Array:
        return self.xp.zeros(shape, dtype=getattr(self.xp, dtype), device=self.device)

    def empty(self, shape: tuple[int, ...], dtype: np.dtype[Any]) -> tuple[Array, int]:
        array = self.xp.empty(*shape, dtype=dtype_in_torch(dtype), device=self.device)
        return array, array.data_ptr()


class CuPy(OnCuda):
    def selected(self) -> Any:
        return self.xp.cuda.Device(self.device)

    def current_stream(self) -> Any:
        return self.xp.cuda.get_current_stream(self.device)

    def stream(self) -> Stream:
        return Stream(self.first_stream.ptr)

    def capsule_of(self, array: Array) -> object:
        # With -1 nothing waits, since the engine works in the same stream.
        return array.__dlpack__(stream=-1)

    def take(self, array: Array) -> Array:
        with self.selected():
            if is_from("torch", "Tensor", array) and array.is_cuda:
                array, self.may_queue = self.xp.from_dlpack(array.detach()), False
            return self.xp.asarray(array if isinstance(array, self.xp.ndarray) else on_host(array))

    def packed(self, array: Array, dtype: np.dtype[Any], copy: bool) -> Array:
        with self.selected():
            return array.astype(dtype, order="C", copy=copy)

    def zeros(self, shape: tuple[int, ...], dtype: str) -> Array:
        with self.selected():
            return self.xp.zeros(shape, dtype)

    def empty(self, shape: tuple[int, ...], dtype: np.dtype[Any]) -> tuple[Array, int]:
        array = self.xp.empty(shape, dtype)
        return array, array.data.ptr


NUMPY = Kind()


def kind_of(array: Array) -> Kind:
    if isinstance(array, np.ndarray):
        return NUMPY
    if is_from("torch", "Tensor", array):
        torch = sys.modules["torch"]
        is_cuda = array.is_cuda and torch.version.hip is None
        return (Torch if is_cuda else Foreign)(torch, array.device)
    if is_from("cupy", "ndarray", array):
        return CuPy(sys.modules["cupy"], array.device.id)
    if hasattr(array, "__array_namespace__"):
        return Foreign(array.__array_namespace__(), getattr(array, "device", None))
    return NUMPY


def doubles(values: Array, name: str, columns: int | None = None) -> NDArray[np.float64] | None:
    """A short list on the host, with this many columns if they are given. None stays None."""
    if values is None:
        return None
    array: NDArray[np.float64] = NUMPY.reals(values, name).astype(float)
    if columns is None:
        return array.ravel()
    if array.size and (array.ndim not in (1, 2) or array.shape[-1] != columns):
        raise Error(f"{name} has the shape {array.shape}. It must have rows of {columns} values.")
    return array.reshape(-1, columns)


def box_arguments(box: Array, periodic: Array, origin: Array, columns: int) -> dict[str, Any]:
    """For points with this many columns. The axes beyond those are open."""
    if box is None:
        if origin is not None or (periodic is not None and on_host(periodic).any()):
            raise Error("periodic and origin need a box.")
        return {}
    given = NUMPY.reals(box, "box")
    if given.shape in ((), (columns,)):
        edges = np.zeros((3, 3))
        edges.flat[: 4 * columns : 4] = given
    elif given.ndim <= 3 and given.size > 0 and given.shape[-2:] == (columns, columns):
        edges = np.zeros((*given.shape[:-2], 3, 3))
        edges[..., :columns, :columns] = given
    else:
        raise Error(
            f"box has the shape {given.shape}. It must be one length, {columns} lengths, a "
            f"{columns} x {columns} matrix whose rows are the edges, or one matrix for each cloud."
        )

    def rows_of(values: Array, name: str) -> NDArray[np.float64]:
        values = on_host(values)
        if values.ndim > 2 or values.shape[-1:] not in ((), (columns,)):
            raise Error(f"{name} has the shape {values.shape}. It must have {columns} columns.")
        rows = np.zeros((len(values) if values.ndim == 2 else 1, 3))
        rows[:, :columns] = values
        return rows

    periodic = True if periodic is None else periodic
    return {
        "box": edges.reshape(-1, 3),
        "periodic": None if periodic is True and columns == 3 else rows_of(periodic, "periodic"),
        "origin": None if origin is None else rows_of(origin, "origin"),
    }
