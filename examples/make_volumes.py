"""Writes hangar.3dmap and vessel.npy beside this script. Both are made up."""

import itertools
import math
from pathlib import Path

HERE = Path(__file__).parent


def is_solid(x: int, y: int, z: int) -> bool:
    """A wall with a window of 3 by 3 high up, and a closed crate with one empty cell in it."""
    wall = x == 6 and not (2 <= y <= 4 and 3 <= z <= 5)
    return wall or max(abs(x - 11), abs(y - 1), abs(z - 1)) == 1


def vessel_cost(x: int, y: int, z: int) -> int:
    """It is 1 along a tube that bends and rises, and up to 50 in the tissue around it."""
    off = math.hypot(y - 6 - 3 * math.sin(x / 4), 4 * (z - x * 5 / 23))
    return min(50, 1 + int(off * off / 3))


def cells(width: int, height: int, depth: int) -> list[tuple[int, int, int]]:
    return [(x, y, z) for z, y, x in itertools.product(range(depth), range(height), range(width))]


solid = "".join(f"{x} {y} {z}\n" for x, y, z in cells(13, 7, 7) if is_solid(x, y, z))
(HERE / "hangar.3dmap").write_text("voxel 13 7 7\n" + solid)

header = "{'descr': '|u1', 'fortran_order': False, 'shape': (6, 12, 24), }".ljust(117) + "\n"
costs = bytes(vessel_cost(*cell) for cell in cells(24, 12, 6))
(HERE / "vessel.npy").write_bytes(b"\x93NUMPY\x01\x00\x76\x00" + header.encode() + costs)
