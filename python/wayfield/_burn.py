"""The keywords `barriers` and `burn`, in the form that the library takes."""

import warnings
from collections.abc import Mapping
from typing import Any

from . import _checks, _core, _vectors
from ._frame import Frame
from ._rules import Rules
from ._types import Coords, File

_FORMS = '"FILE=COST", (features, cost), (features, field) or (features, field, legend)'
_WORDS = ("wall", "skip")


def options(barriers: object, burn: Any) -> dict[str, Any]:
    """Those of the two that are given."""
    found: dict[str, Any] = {}
    if barriers is not None:
        found["barriers"] = [_features("barriers", one) for one in _each_layer(barriers)]
    if burn is not None:
        is_list = isinstance(burn, list) or (
            isinstance(burn, tuple) and all(isinstance(one, tuple) for one in burn)
        )
        if (
            isinstance(burn, list)
            and burn
            and not all(isinstance(one, str | tuple) for one in burn)
        ):
            raise TypeError(
                f"each item of a list in `burn` must be {_FORMS}. For one layer, pass a tuple and"
                " not a list: burn=(roads, 0.7)"
            )
        found["burn"] = [_burn(one) for one in (burn if is_list else [burn])]
    return found


def apply(
    cells: _core.Grid,
    frame: Frame | None,
    rules: Rules,
    barriers: object,
    burn: object,
    coords: Coords,
) -> None:
    """Writes the features onto a grid that is being made."""
    if keywords := options(barriers, burn):
        if cells.depth is not None:
            raise ValueError(
                f"`{next(iter(keywords))}` cannot say which floors of a volume it is for. Give it"
                " to the flat grid of each floor, and stack those with `floors`"
            )
        try:
            said = _core.burn_grid(cells, frame, rules.z_scale, keywords | {"coords": coords})
        except ValueError as error:
            if "cannot be read" not in str(error):
                raise
            raise ValueError(f"{' or '.join(f'`{key}`' for key in keywords)}: {error}") from None
        for warning in said:
            warnings.warn(warning, stacklevel=3)


def _each_layer(given: object) -> list[object]:
    """Bare geometries in a list are one layer, while each file and table is its own."""
    if not isinstance(given, list | tuple):
        return [given]
    layers = [one for one in given if _vectors.is_file(one) or hasattr(one, "iloc")]
    bare = [one for one in given if not any(one is layer for layer in layers)]
    return [*layers, bare] if bare else layers


def _features(name: str, given: Any, field: str = "") -> File | _core.VectorLayer:
    return _checks.path(given) if _vectors.is_file(given) else _vectors.layer(name, given, [field])


def _with_column(features: Any, values: Any) -> tuple[Any, str]:
    """A table with a value for each feature, and its field. A Series is matched by its index."""
    if not hasattr(features, "iloc"):
        raise TypeError(
            "`burn` takes a value for each feature only with a GeoSeries or a GeoDataFrame. "
            "Give other features one cost, or the name of a field"
        )
    table = features.geometry.to_frame("geometry")
    try:
        return table.assign(values=values), "values"
    except ValueError as error:
        raise ValueError(f"`burn` needs one value for each feature: {error}") from None


def _burn(given: object) -> _core.Burn:
    if isinstance(given, str):
        return _core.parse_burn(given)
    if not isinstance(given, tuple) or len(given) not in (2, 3):
        raise TypeError(_checks.must_be("burn", given, f"{_FORMS}; or a list of those"))
    features, price, legend = (*given, None)[:3]
    if isinstance(price, list) or getattr(price, "ndim", 0) == 1:
        features, price = _with_column(features, price)
    if legend is not None and not (isinstance(price, str) and isinstance(legend, str | Mapping)):
        raise TypeError(_checks.must_be("burn", given, "(features, field, legend)"))
    text = price if isinstance(price, str) else repr(_checks.number("burn", price))
    costs = None
    if isinstance(legend, str):
        text += f":{legend}"
    elif legend is not None:
        costs = {
            str(key): cost if cost in _WORDS else repr(_checks.number(f"burn[{key!r}]", cost))
            for key, cost in legend.items()
        }
    # The field is found first, so that a table's other columns need not be converted.
    field = _core.make_burn("", text, costs).field
    return _core.make_burn(_features("burn", features, field), text, costs)
