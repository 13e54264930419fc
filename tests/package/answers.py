"""Usage: answers.py COMMAND FOLDER

Writes seeded maps to FOLDER, and the command's answers on them to FOLDER/cases.tsv. Every package
is tested against that one list. It has a heading, and then these columns, with tabs between them:

kind     route, field or fleet
map      a file in FOLDER. A .csv is plain rows of numbers, which a test can also read by itself
load     the options for reading it. A .csv always has `as`, which is walls, costs or heights
rules    the rules that differ from the map's usual ones
query    the other options of the query, the field query or the fleet query
starts   cells; none for a field
goals    cells. Those of a field are its `places`, and the costs lead to them
status   such as found or unreachable
cost     of the route or the plan, or a field's `max_cost`; inf if there is none
count    the cells of a route's path, the cells that a field `reached`, or a plan's `makespan`

Options and rules are NAME=VALUE, with spaces between them and the names of wayfield.h. A value is
a number, in which a flag is 1; a word; or numbers with commas between them, which is an array. The
arrays `via` and `visit` are cells, of three numbers each. In `starts` and `goals` a cell
is X,Y,Z, with spaces between cells. A column that holds nothing is empty. Compare costs to 1 part
in 10^9.

Files whose names begin with "marked" have a start and a goal of their own. Their first cases set
nothing, so an example that is given such a file prints that case's cost.
"""

import json
import math
import random
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

WIDTH, HEIGHT, DEPTH = 40, 30, 4
START, GOAL, MIDDLE, SHUT_IN = "2,2,0", "36,26,0", "20,14,0", "30,5,0"
CELL_LISTS = ("via", "visit")
SWITCHES = ("closest", "smooth", "round_trip")


@dataclass
class Case:
    kind: str
    map: str
    load: str = ""
    rules: str = ""
    query: str = ""
    starts: str = START
    goals: str = GOAL


def is_wall(x: int, y: int, chance: random.Random) -> bool:
    """Scattered walls, with clearings round the places and a ring round SHUT_IN."""
    ring = max(abs(x - 30), abs(y - 5))
    clear = any(max(abs(x - a), abs(y - b)) <= 2 for a, b in [(2, 2), (36, 26), (20, 14)])
    return ring == 1 or (chance.random() < 0.1 and ring > 1 and not clear)


def write_maps(folder: Path) -> None:
    chance = random.Random(1)
    columns, rows = range(WIDTH), range(HEIGHT)
    walls = [[int(is_wall(x, y, chance)) for x in columns] for y in rows]
    costs = [[1 + int(chance.random() * 9) for _ in columns] for _ in rows]
    heights = [[round(3 + 3 * math.sin(x / 5) * math.cos(y / 4), 2) for x in columns] for y in rows]
    tables: dict[str, Sequence[Sequence[float]]] = {
        "walls": walls,
        "costs": costs,
        "heights": heights,
    }
    for name, table in tables.items():
        lines = [",".join(map(str, row)) + "\n" for row in table]
        (folder / f"{name}.csv").write_text("".join(lines))

    maze = [[".#"[wall] for wall in row] for row in walls]
    maze[2][2], maze[26][36] = "S", "E"
    (folder / "marked-maze.txt").write_text("".join("".join(row) + "\n" for row in maze))
    hill = [[chr(ord("a") + min(25, (x + y) * 26 // 60)) for x in columns] for y in rows]
    hill[2][2], hill[26][36] = "S", "E"
    hill[2][3] = "a"
    (folder / "marked-hill.txt").write_text("".join("".join(row) + "\n" for row in hill))

    voxels = [(x, y, z) for z in range(DEPTH) for y in rows for x in columns]
    blocked = [f"{x} {y} {z}\n" for x, y, z in voxels if is_wall(x, y, chance)]
    (folder / "volume.3dmap").write_text(f"voxel {WIDTH} {HEIGHT} {DEPTH}\n" + "".join(blocked))


def cases() -> list[Case]:
    walls, costs, heights = (
        (f"{name}.csv", f"as={name}") for name in ("walls", "costs", "heights")
    )
    volume = ("volume.3dmap", "")
    on_walls = ["", "moves=4", "moves=16", "moves=any", "cut_corners=always", "diagonal_cost=1.5"]
    on_walls += ["agent_size=2", "radius=0.6", "keep_away=3,2", "turn_cost=2", "moves=4 max_run=3"]
    asked = ["smooth=1", "max_cost=10", "within=4", f"via={MIDDLE}", "algorithm=dijkstra"]
    asked += [f"visit={MIDDLE},4,0,0,34,28,0"]
    on_heights = ["walk=tobler", "walk=naismith", "walk=distance max_climb=0.3"]
    agents = {"starts": f"{START} {GOAL} {MIDDLE} 3,2,0", "goals": f"{GOAL} {START} 1,1,0 21,14,0"}
    return [
        Case("route", "marked-maze.txt"),
        Case("route", "marked-hill.txt"),
        Case("route", "marked-maze.txt", rules="moves=8"),
        *(Case("route", *walls, rules) for rules in on_walls),
        *(Case("route", *walls, query=query) for query in asked),
        Case("route", *walls, goals=SHUT_IN),
        Case("route", *walls, query="closest=1", goals=SHUT_IN),
        Case("route", *walls, goals="29,5,0"),
        Case("route", *walls, starts=f"{START} {MIDDLE}", goals=f"{GOAL} {SHUT_IN}"),
        Case("route", "walls.csv", "as=walls hex=odd-r"),
        Case("route", "walls.csv", "as=walls wrap=xy"),
        *(Case("route", *costs, rules) for rules in ["", "moves=4", "charge=mean"]),
        *(Case("route", *heights, rules) for rules in on_heights),
        *(Case("route", *volume, rules, goals="36,26,3") for rules in ["", "moves=6"]),
        Case("field", *walls, starts=""),
        Case("field", *walls, "moves=4", "max_cost=12", "", f"{GOAL} {MIDDLE}"),
        Case("field", *costs, starts=""),
        Case("field", *heights, "walk=tobler", starts=""),
        Case("field", *volume, starts="", goals="36,26,3"),
        Case("fleet", *walls, "moves=4", "work_limit=5 seed=3", **agents),
    ]


def flags_of(case: Case, folder: Path) -> list[str]:
    axes = 3 if case.map.endswith(".3dmap") else 2

    def places(cells: str) -> list[str]:
        numbers = cells.replace(",", " ").split()
        return [",".join(numbers[at : at + axes]) for at in range(0, len(numbers), 3)]

    flags = []
    for option in f"{case.load} {case.rules} {case.query}".split():
        name, value = option.split("=")
        flag = "--" + name.replace("_", "-")
        if name in SWITCHES:
            flags.append(flag)
        else:
            flags += [f"{flag}={one}" for one in (places(value) if name in CELL_LISTS else [value])]
    starts, goals = places(case.starts), places(case.goals)
    if case.kind != "fleet":
        return flags + [f"--from={cell}" for cell in starts] + [f"--to={cell}" for cell in goals]
    rows = "".join(f"{start},{goal}\n" for start, goal in zip(starts, goals, strict=True))
    (folder / "agents.txt").write_text("from_x,from_y,to_x,to_y\n" + rows)
    return ["agents.txt", *flags]


def answer(command: str, case: Case, folder: Path) -> list[str]:
    words = [command, case.kind, case.map, *flags_of(case, folder), "--json"]
    done = subprocess.run(words, cwd=folder, capture_output=True, text=True, check=False)
    if not done.stdout:
        sys.exit(f"{' '.join(words)} failed: {done.stderr}")
    found = json.loads(done.stdout)
    cost = found["max_cost" if case.kind == "field" else "cost"]
    count = found.get("reached", found.get("makespan", len(found.get("path") or [])))
    return [found["status"], "inf" if cost is None else repr(cost), str(count)]


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    command, folder = str(Path(sys.argv[1]).absolute()), Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    write_maps(folder)
    rows = [[*Case.__annotations__, "status", "cost", "count"]]
    rows += [[*vars(case).values(), *answer(command, case, folder)] for case in cases()]
    (folder / "cases.tsv").write_text("".join("\t".join(row) + "\n" for row in rows))


if __name__ == "__main__":
    main()
