"""Turns whatever holds a layer into the plain arrays that the engine copies."""

from collections.abc import Mapping
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _checks, _core
from ._rules import GREATEST_CLASS
from ._types import CellSize, Floats, Layer

LAYERS = ("walls", "costs", "heights", "classes", "friction")


def name_the_array(name: str) -> TypeError:
    return TypeError(
        f"`{name}` is not what this call takes. An array needs a name for its numbers: walls= (0"
        " is open), costs= (infinity is blocked) or heights="
    )


def refuse_as_width(width: object) -> None:
    if isinstance(width, tuple) and len(width) in (2, 3) and {*map(type, width)} == {int}:
        form = "two arguments: Grid(width, height)"
        form = form if len(width) == 2 else "three arguments: Grid(width, height, depth)"
        raise TypeError(f"a size is {form}. For NumPy's shape {width}, that is Grid{width[::-1]}")
    if hasattr(width, "__len__"):
        raise name_the_array("width")


def size_of(layers: Mapping[str, NDArray[Any]], *sides: int | None) -> tuple[int, int, int | None]:
    """The width, height and depth of the layers, or else the `sides` that were given."""
    width, height, depth = sides
    if layers:
        if sides != (None,) * 3:
            raise TypeError("`width` and `height` are for a grid with no layers, as `depth` is")
        shape = next(iter(layers.values())).shape
        return shape[-1], shape[-2], shape[0] if len(shape) == 3 else None
    if sides == (None,) * 3:
        raise TypeError("a grid needs walls=, costs=, heights=, classes=, or a size")
    return (
        _checks.whole("width", width, 1, 2**31 - 1),
        _checks.whole("height", height, 1, 2**31 - 1),
        None if depth is None else _checks.whole("depth", depth, 1, 2**31 - 1),
    )


def size_text(shape: tuple[int, ...]) -> str:
    return " x ".join(map(str, shape[::-1]))


def refuse_legend_of_array(name: str, value: object) -> None:
    if isinstance(value, tuple) and len(value) == 2 and isinstance(value[1], Mapping | str):
        raise TypeError(
            f"`{name}` takes a legend only in wayfield.load, with a file's path. For an array of"
            " classes, look up their numbers first, as np.vectorize(legend.get)(classes) does"
        )


def _refuse_unequal_floors(name: str, floors: Any) -> None:
    shapes = [_checks.real_array(f"{name}[{z}]", floor).shape for z, floor in enumerate(floors)]
    for z, shape in enumerate(shapes):
        if shape != shapes[0] and max(len(shape), len(shapes[0])) == 2:
            raise ValueError(
                f"`{name}[{z}]` has the shape {shape}, but `{name}[0]` has {shapes[0]}. All floors"
                " have one shape, so pad the smaller with blocked cells, as np.pad can"
            ) from None


def table(name: str, value: Layer) -> NDArray[Any]:
    refuse_legend_of_array(name, value)
    try:
        array = _checks.real_array(name, value)
    except ValueError:
        if isinstance(value, list | tuple):
            _refuse_unequal_floors(name, value)
        raise
    if array.ndim not in (2, 3):
        raise ValueError(
            f"`{name}` has the shape {array.shape}, but must be (rows, columns), or (floors, rows,"
            " columns) for a volume"
        )
    return array


def plain_layers(given: dict[str, Layer]) -> dict[str, NDArray[Any]]:
    """Arrays of one shape and of the engine's types, in which a masked cell is blocked."""
    layers: dict[str, NDArray[Any]] = {}
    for name, value in given.items():
        array = table(name, value)
        for other, known in layers.items():
            if known.shape != array.shape:
                raise ValueError(
                    f"`{name}` has the shape {array.shape}, but `{other}` has {known.shape}"
                )
        try:
            _core.check_size(*(min(side, 2**31 - 1) for side in array.shape[::-1]))
        except ValueError as error:
            raise ValueError(f"`{name}`: {error}") from None

        mask = _checks.mask_of(value)
        if name in ("costs", "heights", "friction", "speeds"):
            layers[name] = amounts(array, mask, "K")
            continue
        if name == "classes":
            layers[name] = _classes(array if mask is None else np.where(mask, 0, array))
        else:
            layers[name] = _walls(array)
        if mask is not None:
            layers["walls"] = _walls(mask | layers.get("walls", np.uint8(0)))
    return layers


def _walls(array: NDArray[Any]) -> NDArray[np.uint8]:
    return (array if array.itemsize == 1 else array != 0).view(np.uint8)


def amounts(
    array: NDArray[Any], mask: NDArray[np.bool_] | None, order: Literal["C", "K"] = "C"
) -> NDArray[Any]:
    """With the `order` "K" it keeps the array's strides, which spares a copy."""
    precision = np.float32 if np.can_cast(array.dtype, np.float32) else np.float64
    if mask is None:
        return np.require(array.astype(precision, order, copy=False), requirements="A")
    numbers = np.array(array, dtype=precision, order=order)
    numbers[mask] = np.nan
    return numbers


def _classes(array: NDArray[Any]) -> NDArray[np.uint16]:
    with np.errstate(invalid="ignore"):
        classes: NDArray[np.uint16] = np.require(array, np.uint16, "A")
    if not np.can_cast(array.dtype, np.uint16) and (faults := classes != array).any():
        at = np.unravel_index(faults.argmax(), faults.shape)
        place = ",".join(map(str, at[::-1]))
        raise ValueError(
            f"`classes` has {array[at]} at {place}, but a class is a whole number from 0 to"
            f" {GREATEST_CLASS}"
        )
    return classes


def _sides(value: CellSize, axes: str) -> NDArray[Any]:
    if not isinstance(value, Mapping):
        return _checks.real_array("cell_size", value)
    if value.keys() != set(axes):
        raise ValueError(_checks.must_be("cell_size", value, f"a dict of {', '.join(axes)}"))
    return np.array([_checks.number("cell_size", value[axis]) for axis in axes])


def cell_sizes(value: CellSize) -> Floats:
    """A row of (x, y) for all rows of the grid, or one for each."""
    sizes = _sides(value, "xy")
    if sizes.ndim == 0:
        sizes = np.full(2, sizes)
    if sizes.ndim > 2 or sizes.shape[-1] != 2 or sizes.size == 0:
        wanted = "a number, (x, y), or an (x, y) for each row"
        raise ValueError(_checks.must_be("cell_size", value, wanted))
    return np.array(sizes.reshape(-1, 2), dtype=np.float64, order="C")


def voxel_size(value: CellSize) -> tuple[Floats, float]:
    """The same for a volume, and the distance from one floor to the next."""
    sizes = _sides(value, "xyz")
    if sizes.shape not in ((), (3,)):
        raise ValueError(_checks.must_be("cell_size", value, "a number or (x, y, z) in a volume"))
    x, y, z = np.broadcast_to(sizes, 3).astype(np.float64)
    return np.array([(x, y)]), float(z)


def has_three_sides(value: Any) -> bool:
    return "z" in value if isinstance(value, Mapping) else np.shape(value) == (3,)


def is_ambiguous(value: Any) -> bool:
    """Whether a `cell_size` would mean another cell if it were read as (z, y, x)."""
    return (
        not isinstance(value, Mapping)
        and has_three_sides(value)
        and bool(np.ptp(np.asarray(value)[::2]))
    )
