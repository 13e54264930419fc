"""A walking-time field by tiles, from a GeoTIFF to a Zarr store, on a cluster of this machine.

It reports the work and the memory, and checks the costs. Its files take 12 bytes a cell.
"""

import argparse
import multiprocessing
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Literal

import numpy as np
import rasterio  # type: ignore[import-untyped]
import rioxarray
import xarray
from distributed import Client, LocalCluster
from numpy.typing import NDArray

import wayfield

CELL = 30
Walk = Literal["distance", "tobler", "naismith"]


def hills(side: int, relief: float, seed: int) -> NDArray[np.float32]:
    """Fractal ground whose opposite edges meet."""
    noise = np.fft.rfft2(np.random.default_rng(seed).standard_normal((side, side)))
    frequency = np.hypot(np.fft.fftfreq(side)[:, None], np.fft.rfftfreq(side))
    frequency[0, 0] = np.inf
    heights = np.fft.irfft2(noise / frequency**1.9, (side, side))
    return np.asarray(heights * (relief / heights.std()), np.float32)


def write_terrain(file: Path, side: int, dem: str | None) -> None:
    """Hills of two sizes whose sum never repeats, or a real elevation model mirrored over and over."""
    if dem:
        with rasterio.open(dem) as source:
            real = source.read(1, masked=True).astype(np.float32).filled(np.nan)
        patterns = [np.pad(real, [(0, length) for length in real.shape], "symmetric")]
    else:
        patterns = [hills(1000, 100, 1), 2000 + hills(2187, 300, 2)]
    transform = rasterio.Affine(CELL, 0, 500_000 - side * CELL / 2, 0, -CELL, 5_000_000)
    layout = {"width": side, "height": side, "count": 1, "dtype": "float32", "tiled": True}
    with (
        rasterio.Env(GDAL_CACHEMAX=2**26),
        rasterio.open(file, "w", crs="EPSG:32611", transform=transform, **layout) as dataset,
    ):
        for top in range(0, side, 256):
            rows = np.arange(top, min(top + 256, side))
            strips = (np.tile(p[rows % len(p)], side // p.shape[1] + 1)[:, :side] for p in patterns)
            dataset.write(sum(strips), 1, window=((top, top + len(rows)), (0, side)))


def open_heights(folder: Path, chunk: int | None = None) -> xarray.DataArray:
    heights = rioxarray.open_rasterio(
        folder / "dem.tif", chunks=chunk, lock=False if chunk else None
    )
    assert isinstance(heights, xarray.DataArray)
    return heights


def usage() -> NDArray[np.float64]:
    """This process's seconds on the processor, and the most memory that it has had, in GB."""
    return np.array([time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6])


def find(heights: xarray.DataArray, output: Path, walk: Walk) -> wayfield.Field:
    side = heights.shape[-1]
    start = side * 3 // 10, side * 9 // 20
    return wayfield.field(heights=heights, start=start, walk=walk, directions=False, output=output)


def warm_up(folder: Path, walk: Walk) -> None:
    """Imports take a second or two in each process, which is no part of a field's work."""
    with tempfile.TemporaryDirectory(dir=folder) as own:
        find(open_heights(folder)[:, :64, :64], Path(own, "a.zarr"), walk)


def on_one_machine(folder: Path, walk: Walk) -> tuple[float, float]:
    warm_up(folder, walk)
    before = usage()
    find(open_heights(folder), folder / "whole.zarr", walk)
    return (usage() - before)[0], usage()[1]


def by_tiles(folder: Path, options: argparse.Namespace) -> float:
    with (
        LocalCluster(
            n_workers=options.workers,
            threads_per_worker=1,
            memory_limit="2GB",
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
            env={"GDAL_CACHEMAX": "64"},
        ) as cluster,
        Client(cluster) as client,
    ):
        warm_up(folder, options.walk)
        client.run(warm_up, folder, options.walk)
        before, began = client.run(usage) | {"": usage()}, time.perf_counter()
        heights = open_heights(folder, options.chunk)
        field = find(heights, folder / "tiled.zarr", options.walk)
        after, taken = client.run(usage) | {"": usage()}, time.perf_counter() - began
    assert after.keys() == before.keys(), "a worker was restarted"
    assert isinstance(field, wayfield.TiledField)
    seconds: float = sum(after[name][0] - before[name][0] for name in after)
    own_memory = after.pop("")[1]
    print(f"by tiles: {taken:.1f} s, {seconds:.1f} s of processor time, {field.passes:.2f} passes")
    print(f"  at most {max(used[1] for used in after.values()):.2f} GB in a worker,", end=" ")
    print(f"and {own_memory:.2f} GB in the caller; {field.reached} cells reached")
    return seconds


def check_corners(folder: Path, options: argparse.Namespace) -> None:
    """Around each corner of four tiles, the costs must be those that follow from a ring of them."""
    heights = open_heights(folder)[0]
    costs = xarray.open_zarr(folder / "tiled.zarr", chunks=None)["cost"]
    corners = range(options.chunk, options.side - 64, options.chunk)
    for y in corners:
        for x in corners:
            area = slice(y - 64, y + 64), slice(x - 64, x + 64)
            found = np.nan_to_num(costs[area].to_numpy(), nan=np.inf)
            ring = np.ones(found.shape, bool)
            ring[1:-1, 1:-1] = found[1:-1, 1:-1] == 0
            again = wayfield.field(
                heights=heights[area], start=ring, start_costs=found, walk=options.walk
            )
            np.testing.assert_allclose(found, again.costs, rtol=1e-10)
    print(f"the costs hold around all {len(corners) ** 2} corners")


def compare(folder: Path, options: argparse.Namespace, tiled_seconds: float) -> None:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        seconds, memory = fresh.submit(on_one_machine, folder, options.walk).result()
    print(f"on one machine: {seconds:.1f} s of processor time, and {memory:.2f} GB")
    print(f"  tiles take {tiled_seconds / seconds:.2f} times that time")
    tiled, whole = (
        xarray.open_zarr(folder / f"{name}.zarr")["cost"] for name in ("tiled", "whole")
    )
    unequal = int((tiled.fillna(-1) != whole.fillna(-1)).sum())
    worst = float((abs(tiled - whole) / whole.where(whole > 0)).max()) if unequal else 0
    print(f"  {unequal} costs differ, by at most {worst:.1g} of their size")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, default=32768, help="the raster's, in cells")
    parser.add_argument("--chunk", type=int, default=4096, help="the side of a tile")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--walk", default="naismith")
    parser.add_argument("--dem", help="an elevation model to mirror, in place of generated hills")
    parser.add_argument("--compare", action="store_true", help="also find it whole, in memory")
    parser.add_argument("--folder", default=".", help="where its files lie while it runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=options.folder) as name:
        folder = Path(name).resolve()
        write_terrain(folder / "dem.tif", options.side, options.dem)
        seconds = by_tiles(folder, options)
        check_corners(folder, options)
        if options.compare:
            compare(folder, options, seconds)


if __name__ == "__main__":
    main()
