"""Checks on arguments that several calls share. Each error names its argument."""

import difflib
import importlib
import inspect
import numbers
import os
import re
import reprlib
import warnings
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._types import File, Progress

WORK = ("threads", "progress")
#: What other tools call some keywords. The nearest spelling is another rule.
_ALSO_CALLED = {
    "max_grade": ("max_uphill", "max_downhill"),
    "max_gradient": ("max_uphill", "max_downhill"),
    "max_slope": ("max_uphill", "max_downhill"),
    "robot_radius": ("radius",),
    "agent_radius": ("radius",),
    "inflation_radius": ("keep_away",),
}


def must_be(name: str, value: object, wanted: str) -> str:
    return f"`{name}` is {reprlib.repr(value)}, but must be {wanted}"


def warn(message: str) -> None:
    """Points at the user's own line, however deep in the package the call is."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


def place_text(numbers: Iterable[float]) -> str:
    return "(" + ", ".join(f"{number:.10g}" for number in numbers) + ")"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def choice(name: str, value: object, known: tuple[str, ...]) -> None:
    if not (isinstance(value, str) and value in known):
        error = ValueError if isinstance(value, str) else TypeError
        raise error(must_be(name, value, "one of " + ", ".join(map(repr, known))))


def whole(name: str, value: object, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise TypeError(must_be(name, value, "a whole number"))
    if not least <= int(value) <= most:
        raise ValueError(must_be(name, value, f"from {least} to {most}"))
    return int(value)


def number(name: str, value: object) -> float:
    if not isinstance(value, numbers.Real):
        raise TypeError(must_be(name, value, "a number"))
    try:
        return float(value)
    except OverflowError:
        raise ValueError(must_be(name, value, "a number that 64 bits hold")) from None


def flag(name: str, value: object) -> bool:
    if not isinstance(value, int | np.bool_ | np.integer):
        raise TypeError(must_be(name, value, "True or False"))
    return bool(value)


def real_array(name: str, value: object) -> NDArray[Any]:
    try:
        array = np.asarray(value)
    except ValueError:
        raise ValueError(f"`{name}` has rows of different lengths") from None
    if array.dtype.kind not in "biuf":
        raise TypeError(must_be(name, value, "made of real numbers"))
    return array


def mask_of(value: Any) -> NDArray[np.bool_] | None:
    """The masked cells of an array or of a list of rows, if there are any."""
    # A plain array spares the import of numpy.ma.
    if type(value) is np.ndarray:
        return None
    if isinstance(value, list | tuple) and any(map(np.ma.is_masked, value)):
        return np.array([np.ma.getmaskarray(row) for row in value])
    return np.ma.getmaskarray(value) if np.ma.is_masked(value) else None


def path(file: File) -> File:
    if not isinstance(file, str | bytes | os.PathLike):
        raise TypeError(must_be("file", file, "a path"))
    if b"\0" in os.fsencode(file):
        raise ValueError(must_be("file", file, "a path, with no null character"))
    return file


def extension(file: File) -> str:
    return "".join(os.fsdecode(path(file)).rpartition(".")[1:]).lower()


@contextmanager
def saving(*more: str) -> Iterator[None]:
    """Where the library refuses an extension, the error names `save` and its `more` formats."""
    try:
        yield
    except ValueError as error:
        writes = "`save` writes " + "".join(f"{one}, " for one in more)
        error.args = (re.sub(r"save_\w+ writes ", writes, str(error)),)
        raise


def only(keywords: Iterable[str], known: Collection[str]) -> None:
    for name in keywords:
        if name not in known:
            near = [one for one in _ALSO_CALLED.get(name, ()) if one in known]
            near = near or difflib.get_close_matches(name, known, n=1)
            hint = f"Did you mean `{'` and `'.join(near)}`? " if near else ""
            raise TypeError(f"unknown keyword `{name}`. {hint}Known here: {', '.join(known)}")


def work(keywords: Mapping[str, Any]) -> tuple[int, Progress | None]:
    progress = keywords.get("progress")
    if progress is not None and not callable(progress):
        raise TypeError(must_be("progress", progress, "a function of the share that is done"))
    threads = whole("threads", keywords["threads"], 0, 2**31) if "threads" in keywords else 1
    return threads, progress


def optional(module: str, extra: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise ImportError(f"this needs {module}: pip install 'wayfield[{extra}]'") from error
