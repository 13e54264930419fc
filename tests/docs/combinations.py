"""Usage: combinations.py [--write]. Checks or renews the table in docs/reference/combinations.md.

It asks the Python package about each pair of features, and about each feature in each call. A pair
must be refused, or else each of the two must change the answer on some map.
"""

import inspect
import itertools
import sys
import warnings
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from features import CALLS, FEATURES, Call, Feature, Keywords, Scene, Space, index, route

import wayfield

PAGE = Path(__file__).resolve().parents[2] / "docs/reference/combinations.md"
BEGIN, END = "<!-- tests/docs/combinations.py writes from here -->\n", "<!-- to here -->\n"
RENEW = "make python && PYTHONPATH=build/python build/venv/bin/python tests/docs/combinations.py"
SEEDS = range(40)
#: The features that refuse the most get a column. Any other refusal is listed below the table.
COLUMNS = ["hexagons", "flight", "block walker", "any angle", "vehicle", "`smooth`", "busy cells"]
YES, NO, UNUSED, WARNS, EITHER = "yes", "**no**", "unused", "warns", "–"

OF_GRID = set(inspect.signature(wayfield.Grid).parameters)
OF_RULES = {name for name in dir(wayfield.Rules()) if not name.startswith("_")}


class Alternatives(Exception):
    """Two features are values of one option."""


@cache
def answer(call: Call, features: tuple[Feature, ...], space: Space, seed: int) -> object:
    scene = Scene(seed, space)
    given = scene.map()
    for feature in features:
        for name, value in feature.keywords(scene).items():
            if name in given and not np.array_equal(given[name], value):
                raise Alternatives
            given[name] = value

    def take(names: set[str]) -> Keywords:
        return {name: given.pop(name) for name in names & set(given)}

    return call(wayfield.Pathfinder(wayfield.Grid(**take(OF_GRID)), **take(OF_RULES)), scene, given)


def matters(call: Call, feature: Feature, features: tuple[Feature, ...], space: Space) -> bool:
    if feature.space != "flat":
        return True  # The cells of its answers have three numbers.
    rest = tuple(other for other in features if other != feature)
    return any(
        answer(call, features, space, seed) != answer(call, rest, space, seed) for seed in SEEDS
    )


def verdict(call: Call, *features: Feature) -> str:
    spaces = [feature.space for feature in features if feature.space != "flat"]
    if len(spaces) > 1:
        return EITHER
    space: Space = spaces[0] if spaces else "flat"
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        try:
            answer(call, features, space, SEEDS[0])
        except Alternatives:
            return EITHER
        except (TypeError, ValueError) as refusal:
            if "`" not in str(refusal):  # A refusal names an option. This is some other failure.
                raise
            return NO
        if call is index:
            return YES if any(answer(call, features, space, seed) for seed in SEEDS[:4]) else UNUSED
        ignored = [one.name for one in features if not matters(call, one, features, space)]
    if ignored and not warned:
        names = " with ".join(feature.name for feature in features)
        sys.exit(
            f"A {call.__name__} of {names} is the same without {ignored[0]}, and nothing warns"
        )
    return WARNS if ignored else YES


def link(name: str, page: str) -> str:
    return f"[{name}]({page}.md)"


def merged(lines: Iterable[tuple[str, Sequence[str]]]) -> dict[str, tuple[str, ...]]:
    """Makes one row, or one column, of those that always agree."""
    names = defaultdict(list)
    for name, cells in lines:
        names[tuple(cells)].append(name)
    return {", ".join(same): cells for cells, same in names.items()}


def table() -> str:
    for feature in FEATURES:  # Otherwise a slip in features.py would read as a row of refusals.
        assert verdict(route, feature) == YES, feature.name
    pairs = {(one, one): EITHER for one in FEATURES}
    for one, other in itertools.combinations(FEATURES, 2):
        pairs[one, other] = pairs[other, one] = verdict(route, one, other)

    columns = [feature for feature in FEATURES if feature.name in COLUMNS]
    by_column = {column.name: [pairs[one, column] for one in FEATURES] for column in columns}
    for name, (page, call) in CALLS.items():
        by_column[link(name, page)] = [verdict(call, one) for one in FEATURES]
    heads = merged(by_column.items())
    names = [link(feature.name, feature.page) for feature in FEATURES]
    rows = merged(zip(names, zip(*heads.values(), strict=True), strict=True))
    grid = [["feature", *heads], ["---"] * (1 + len(heads))]
    grid += [[name, *cells] for name, cells in rows.items()]
    lines = [f"| {' | '.join(row)} |" for row in grid]

    lines += ["", "Two features that have no column work together, except for these:", ""]
    others = [feature for feature in FEATURES if feature not in columns]
    for position, one in enumerate(others):
        if refused := [
            other.name for other in others[:position] if pairs[one, other] not in (YES, EITHER)
        ]:
            lines.append(f"- {one.name} with {' or '.join(refused)}")
    return "\n" + "\n".join(lines) + "\n\n"


if __name__ == "__main__":
    page = PAGE.read_text("utf-8")
    renewed = page[: page.index(BEGIN)] + BEGIN + table() + page[page.index(END) :]
    if "--write" in sys.argv:
        PAGE.write_text(renewed, "utf-8")
    elif renewed != page:
        sys.exit(f"{PAGE} is out of date. To renew it, run:\n{RENEW} --write")
