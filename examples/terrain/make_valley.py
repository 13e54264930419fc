"""Usage: python3 make_valley.py

Writes the layers of an invented valley, 12 by 8 km, into the current folder. As with real
downloads, they come in several formats, cell sizes and coordinate systems. It needs GDAL's commands.
"""

import json
import math
import subprocess
from collections.abc import Callable, Sequence

WEST, SOUTH, WIDTH, HEIGHT = 452_000, 4_438_000, 12_000, 8_000
UTM = "EPSG:32613"
WATER, FOREST, SCRUB, GRASS, WETLAND = 11, 42, 52, 71, 90

# In metres from the valley's south-western corner.
Point = tuple[float, float]
Feature = tuple[dict[str, object], str, Sequence[Point]]

HILLS = [(2600, 6300, 520, 1300), (8600, 6500, 760, 1500), (5200, 900, 380, 1400)]
LAKE = (9600.0, 2000.0, 750.0)


def river_at(x: float) -> float:
    return 3600 + 450 * math.sin(x / 1300) + 120 * math.sin(x / 410)


def ripple(x: float, y: float, scale: float) -> float:
    """From -1 to 1, in patches of about that scale."""
    x, y = x / scale, y / scale
    return math.sin(x + 1.7 * math.sin(0.6 * y)) * math.cos(y + 1.3 * math.sin(0.8 * x))


def height(x: float, y: float) -> float:
    bank = abs(y - river_at(x))
    hills = sum(
        top * math.exp(-(math.dist((x, y), (east, north)) ** 2) / reach**2)
        for east, north, top, reach in HILLS
    )
    roughness = min(bank / 1500, 1) * (30 * ripple(x, y, 420) + 6 * ripple(y, x, 130))
    return 1700 + 0.008 * x + 0.04 * bank + hills + roughness


def cover(x: float, y: float) -> int:
    if math.dist((x, y), LAKE[:2]) < LAKE[2] * 0.7:
        return WATER
    if abs(y - river_at(x)) < 350 and ripple(x, y, 600) > 0.3:
        return WETLAND
    if height(x, y) + 120 * ripple(x, y, 500) > 2330:
        return SCRUB
    return FOREST if height(x, y) + 160 * ripple(y, x, 700) > 1900 else GRASS


def resistance(x: float, y: float) -> float:
    """For an animal of the forest."""
    return {FOREST: 1, SCRUB: 3, GRASS: 8, WETLAND: 15, WATER: 60}[cover(x, y)]


def write_raster(file: str, size: int, value: Callable[[float, float], float]) -> None:
    columns, rows = WIDTH // size, HEIGHT // size
    text = f"ncols {columns}\nnrows {rows}\nxllcorner {WEST}\nyllcorner {SOUTH}\ncellsize {size}\n"
    for row in reversed(range(rows)):
        values = (value((column + 0.5) * size, (row + 0.5) * size) for column in range(columns))
        text += " ".join(f"{number:.6g}" for number in values) + "\n"
    command = ["gdal_translate", "-q", "-a_srs", UTM, "/vsistdin/", file]
    subprocess.run(command, input=text, text=True, check=True)


def write_vectors(file: str, crs: str, features: Sequence[Feature]) -> None:
    written = []
    for properties, kind, points in features:
        line = [(WEST + x, SOUTH + y) for x, y in points]
        parts = {"Point": line[0], "LineString": line, "Polygon": [[*line, line[0]]]}
        geometry = {"type": kind, "coordinates": parts[kind]}
        written.append({"type": "Feature", "properties": properties, "geometry": geometry})
    name = file.split(".")[0]
    text = json.dumps({"type": "FeatureCollection", "name": name, "features": written})
    command = ["ogr2ogr", "-s_srs", UTM, "-t_srs", crs, file, "/vsistdin/"]
    subprocess.run(command, input=text, text=True, check=True)


def point(name: str, x: float, y: float) -> Feature:
    return {"name": name}, "Point", [(x, y)]


def area(name: str, x: float, y: float, radius: float) -> Feature:
    angles = [math.tau * i / 40 for i in range(40)]
    reaches = [radius * (1 + 0.2 * math.sin(3 * angle + x)) for angle in angles]
    ring = [(x + r * math.cos(a), y + r * math.sin(a)) for r, a in zip(reaches, angles)]
    return {"name": name}, "Polygon", ring


def road(kind: str, *points: Point) -> Feature:
    return {"highway": kind}, "LineString", points


def bridge(x: float) -> Feature:
    return {}, "LineString", [(x, river_at(x) - 200), (x, river_at(x) + 200)]


def main() -> None:
    write_raster("elevation.tif", 40, height)
    write_raster("landcover.tif", 80, cover)
    write_raster("resistance.tif", 50, resistance)

    river = [(x, river_at(x)) for x in range(-100, WIDTH + 200, 100)]
    write_vectors("rivers.shp", "EPSG:4269", [({"name": "Long River"}, "LineString", river)])
    write_vectors("bridges.geojson", "EPSG:4326", [bridge(3100), bridge(7400)])
    paths = [
        road("path", (1000, 2200), (2000, 2900), (3100, river_at(3100) - 200)),
        road("path", (3100, river_at(3100) + 200), (4400, 4900), (5800, 5200)),
    ]
    write_vectors("paths.geojson", "EPSG:4326", paths)
    write_vectors("trailhead.geojson", "EPSG:4326", [point("Car park", 1000, 2200)])
    write_vectors("summit.geojson", "EPSG:4326", [point("High Top", 8600, 6500)])

    roads = [
        road("primary", (0, 2300), (1000, 2200), (4200, 2500), (7400, 2600), (12000, 3200)),
        road("secondary", (7400, 2600), (7400, 4300), (5800, 5200), (5400, 8000)),
        road("track", (1000, 2200), (1500, 900), (2600, 0)),
        road("track", (7400, 4300), (10200, 4900), (11200, 6200)),
    ]
    write_vectors("roads.gpkg", "EPSG:4326", roads)
    write_vectors("lakes.shp", "EPSG:3857", [area("Round Lake", *LAKE)])
    clinics = [("West", 1000, 2200), ("Pass", 5600, 6500), ("Lakeside", 10000, 1700)]
    write_vectors("clinics.geojson", "EPSG:4326", [point(*clinic) for clinic in clinics])

    patches = [
        area("West Wood", 1700, 6000, 520),
        area("South Wood", 4900, 900, 560),
        area("Pass Wood", 5700, 7000, 380),
        area("East Wood", 10400, 6500, 600),
        area("Shore Copse", 11200, 700, 300),
    ]
    write_vectors("patches.gpkg", UTM, patches)


if __name__ == "__main__":
    main()
