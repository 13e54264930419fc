"""Usage: installed.py FOLDER, which tests/package/answers.py has written.

Uses an installed package, in an environment that has nothing else but what it requires.
"""

import csv
import importlib.metadata
import math
import os
import sys
from pathlib import Path

import numpy as np

import wayfield


def cells_in(text, axes):
    return np.array(text.replace(",", " ").split(), int).reshape(-1, 3)[:, :axes]


def value_in(text):
    for kind in (int, float, lambda text: [float(number) for number in text.split(",")]):
        try:
            return kind(text)
        except ValueError:
            pass
    return text


def keywords_in(text, axes=2):
    pairs = (option.split("=") for option in text.split())
    return {
        "as_" if name == "as" else name: (
            cells_in(value, axes) if name in ("via", "visit") else value_in(value)
        )
        for name, value in pairs
    }


def answer(case):
    source = wayfield.load(case["map"], **keywords_in(case["load"]))
    axes = len(source.grid.shape)
    starts, goals = cells_in(case["starts"], axes), cells_in(case["goals"], axes)
    keywords = keywords_in(f"{case['rules']} {case['query']}", axes)
    if case["kind"] == "field":
        field = wayfield.field(source, goal=goals, **keywords)
        return field.status, field.max_cost, field.reached
    if case["kind"] == "fleet":
        plan = wayfield.fleet(source, starts, goals, **keywords)
        return plan.status, plan.cost, plan.makespan
    route = wayfield.route(source, starts, goals, **keywords)
    return route.status, route.cost, len(route.path)


def refusal(call):
    try:
        call()
    except (ImportError, ValueError) as error:
        return str(error)
    raise AssertionError("an extra was installed unasked")


package = Path(wayfield.__file__).parent
assert package.is_relative_to(sys.prefix), package
assert (package / "py.typed").exists() and (package / "_core.pyi").exists()
assert wayfield.__version__ == importlib.metadata.version("wayfield")

os.chdir(sys.argv[1])
cases = list(csv.DictReader(Path("cases.tsv").read_text().splitlines(), delimiter="\t"))
assert {case["kind"] for case in cases} == {"route", "field", "fleet"}
for case in cases:
    status, cost, count = found = answer(case)
    assert (status, count) == (case["status"], int(case["count"])), (case, found)
    assert math.isclose(cost, float(case["cost"]), rel_tol=1e-9), (case, found)

route = wayfield.route(wayfield.load("marked-maze.txt"))
assert "wayfield[plot]" in refusal(route.plot)
if wayfield._core.__file__.endswith(".abi3.so"):  # The wheel, which borrows its GDAL.
    Path("dem.tif").write_bytes(b"II*\0")
    Path("lakes.geojson").write_text('{"type": "Point", "coordinates": [0, 0]}')
    assert "wayfield[geo]" in refusal(lambda: wayfield.load("dem.tif", as_="heights"))
    assert "wayfield[geo]" in refusal(lambda: wayfield.Grid(walls=[[0]], barriers="lakes.geojson"))
print(f"{len(cases)} answers of {package} are the command's")
