"""Computes a large cost matrix on a dask.distributed cluster.

Usage: python dask_matrix.py [SCHEDULER]

With no scheduler's address, it starts a cluster on this machine. Each worker needs wayfield.
"""

import sys

import numpy as np
from distributed import Client
from numpy.typing import NDArray

import wayfield

Cells = NDArray[np.intp]
Costs = NDArray[np.float64]


def some_rows(grid: wayfield.Grid, rules: wayfield.Rules, starts: Cells, goals: Cells) -> Costs:
    return wayfield.Pathfinder(grid, rules).matrix(starts, goals)


def cost_matrix(
    client: Client, grid: wayfield.Grid, rules: wayfield.Rules, starts: Cells, goals: Cells
) -> Costs:
    # The grid travels to each worker once. A task then carries only its places.
    shared_grid = client.scatter(grid, broadcast=True, hash=False)
    parts = np.array_split(starts, 4 * sum(client.nthreads().values()))
    rows = [client.submit(some_rows, shared_grid, rules, part, goals) for part in parts]
    return np.vstack(client.gather(rows))


def main() -> None:
    random = np.random.default_rng(1)
    grid = wayfield.Grid(costs=random.uniform(1, 10, (512, 512)).astype(np.float32))
    depots = random.integers(0, 512, (200, 2))
    customers = random.integers(0, 512, (5000, 2))
    with Client(sys.argv[1]) if sys.argv[1:] else Client(dashboard_address=None) as client:
        costs = cost_matrix(client, grid, wayfield.Rules(charge="mean"), depots, customers)
    nearest = costs.min(axis=0).mean()
    print(
        f"{len(depots)} x {len(customers)} costs; the nearest depot costs {nearest:.1f} on average"
    )


if __name__ == "__main__":
    main()
