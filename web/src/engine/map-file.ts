// Reads a map's file with the page's options, and copies out what the page draws.

import { inFlags, readMap, type GridMap, type ReadOptions } from "wayfield/full";
import { usualRules } from "./flags";
import { flatCells } from "./places";
import { layerNames, type Cells, type Reading, type Rows, type Source } from "./types";

/** The page keeps a pixel for each cell, and these are the limits of a canvas. */
const MOST_CELLS = 4096 * 4096;
const LONGEST_SIDE = 16384;
/** More would be too small to paint on. */
const MOST_FLOORS = 16;

function missingValues(text: string): number[] {
  return text.split(",").map((word) => {
    if (/^\s*nan\s*$/i.test(word)) return NaN;
    const value = word.trim() ? Number(word.replace(/inf(inity)?/i, "Infinity")) : NaN;
    if (Number.isNaN(value)) throw new Error("--nodata must be a number, a list of them, or nan");
    return value;
  });
}

function optionsOf(source: Source): ReadOptions {
  const { name, as, legend, nodata, band, unknown, rgbHeights, costProperty, hex, wrap } = source;
  if (band && !/^[123]$/.test(band)) throw new Error(`--band cannot be '${band.slice(0, 40)}'`);
  // The package checks each of these texts.
  const texts = Object.entries({ as, legend, unknown, rgbHeights, costProperty, hex, wrap });
  return {
    ...Object.fromEntries(texts.filter(([, text]) => text)),
    name,
    nodata: nodata ? missingValues(nodata) : undefined,
    band: band ? Number(band) : undefined,
    wallLayer: layerNames(source.wallLayer),
    markers: [source.startMark ?? "", source.goalMark ?? ""].filter(Boolean),
  };
}

function whyNotShown(map: GridMap): string | undefined {
  const { width, height, depth, isVolume } = map;
  if (depth > MOST_FLOORS) {
    return (
      `is a volume of ${depth} floors, but the page shows at most ${MOST_FLOORS}. ` +
      "Use the command, whose pictures show it from three sides"
    );
  }
  if (width * height * depth > MOST_CELLS || Math.max(width, height * depth) > LONGEST_SIDE) {
    return (
      `is ${width} x ${height}${isVolume ? ` x ${depth}` : ""} cells, but the page shows at ` +
      `most ${MOST_CELLS}, and ${LONGEST_SIDE} on a side` +
      `${isVolume ? ", counting the rows of all floors" : ""}. Use the command`
    );
  }
  if (isVolume && (map.hex !== "none" || map.wrap !== "none")) {
    return "is a volume, which the page shows only as squares that do not wrap. Use the command";
  }
}

/** The cells that bear a mark take the place of those that the map's format gives. */
function marked(map: GridMap, { name }: Source, mark: string): Cells {
  if (!map.markers.includes(mark)) throw new Error(`${name}: no cell holds '${mark.slice(0, 40)}'`);
  return flatCells(map, map.marker(mark));
}

function rowsOf(map: GridMap, joins: ReturnType<GridMap["fences" | "links"]>): Rows {
  return Float64Array.from(
    joins.flatMap((join) => [
      ...flatCells(map, [join.from, join.to]),
      "cost" in join ? join.cost : 1,
      Number(join.oneWay),
    ]),
  );
}

/** A cost, a class or a height can block a cell too. The page shows all those as walls. */
function groundOf(map: GridMap): Pick<Reading, "walls" | "costs" | "heights"> {
  const heights = map.layer("heights");
  const costed = map.layer("classes").length > 0 || map.layer("costs").length > 0;
  if (!costed && heights.length === 0)
    return { walls: map.layer("walls"), costs: null, heights: null };
  const charges = map.layer("charges");
  const walls = new Uint8Array(charges.length);
  for (let at = 0; at < charges.length; at++) {
    if (!Number.isFinite(charges[at])) walls[at] = charges[at] = 1;
  }
  for (let at = 0; at < heights.length; at++) if (!Number.isFinite(heights[at])) heights[at] = 0;
  return { walls, costs: costed ? charges : null, heights: heights.length > 0 ? heights : null };
}

function readingOf(map: GridMap, source: Source): Reading {
  const { startMark, goalMark } = source;
  const oneWay = map.layer("oneWay");
  return {
    width: map.width,
    height: map.height * map.depth,
    ...(map.isVolume && { depth: map.depth }),
    hex: map.hex,
    wrap: map.wrap,
    cellSize: map.cellSize,
    ...groundOf(map),
    oneWay: oneWay.length > 0 ? oneWay : null,
    fences: rowsOf(map, map.fences()),
    links: rowsOf(map, map.links()),
    starts: startMark ? marked(map, source, startMark) : flatCells(map, map.starts),
    goals: goalMark ? marked(map, source, goalMark) : flatCells(map, map.goals),
    rules: usualRules(map),
    warnings: map.warnings.map(inFlags),
  };
}

/** The caller closes the map. */
export function readSource(source: Source): [GridMap, Reading] {
  const map = readMap(source.bytes, optionsOf(source));
  try {
    const reason = whyNotShown(map);
    if (reason) throw new Error(`${source.name}: ${reason}`);
    return [map, readingOf(map, source)];
  } catch (error) {
    map.close();
    throw error;
  }
}
