"""The package's modules form layers, and its native half is a user of the public headers."""

import ast
import graphlib
import re
from pathlib import Path

import pytest

PYTHON = Path(__file__).resolve().parents[1]
SOURCES = {file.stem: file.read_text("utf-8") for file in (PYTHON / "wayfield").glob("*.py*")}


def imported_by(source):
    """Wherever the import stands: inside a function, or only for type checkers."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = ".".join(filter(None, ["wayfield" * node.level, node.module]))
            names = [f"{module}.{alias.name}" for alias in node.names]
        else:
            continue
        for package, module, *_ in (f"{name}.".split(".") for name in names):
            if package == "wayfield":
                yield module if module in SOURCES else "__init__"


def in_order(sources):
    graph = {name: set(imported_by(source)) for name, source in sources.items()}
    for file in (PYTHON / "native").iterdir():
        graph["_core"] |= set(re.findall(r'import_\("wayfield\.(\w+)"', file.read_text("utf-8")))
    return list(graphlib.TopologicalSorter(graph).static_order())


def test_no_module_imports_itself_by_way_of_others():
    order = in_order(SOURCES)
    assert order.index("_systems") < order.index("_core") < order.index("_grid")
    assert order[-1] == "__init__"


@pytest.mark.parametrize(
    "line",
    ["from ._grid import Grid", "from . import _grid", "import wayfield", "from . import Grid"],
)
def test_a_circle_inside_a_function_would_be_seen(line):
    with pytest.raises(graphlib.CycleError):
        in_order(SOURCES | {"_places": f"def late():\n    {line}\n"})


def test_the_native_half_includes_only_public_headers():
    for file in (PYTHON / "native").iterdir():
        for name in re.findall(r'#include "(.*)"', file.read_text("utf-8")):
            assert re.fullmatch(r"(wayfield/)?\w+\.hpp", name), file
