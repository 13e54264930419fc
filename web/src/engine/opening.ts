// Reads a map and settles its first problem, so that the page always opens on an answer.

import { describePicture } from "wayfield/full";
import { NO_AGENTS } from "./fleet";
import type { Floors } from "./floors";
import { Lattice } from "./lattice";
import { readSource } from "./map-file";
import { contentsAt, difference, packed, painted, unpacked, type Dab } from "./paint";
import { Session } from "./session";
import { Fences, Links } from "./steps";
import { DIRECT, suitsAgent } from "./trip";
import { PATCH_STRIDE } from "./types";
import type { Cells, Changes, Field, Opened, Paint, Picked, Place, Problem } from "./types";
import type { Reading, Source } from "./types";

function cellAt(index: number, width: number): Cells {
  return Int32Array.of(index % width, Math.floor(index / width));
}

function farthest(field: Field, width: number): Cells {
  return cellAt(Math.max(0, field.costs.indexOf(field.maxCost)), width);
}

/** The field of an open cell in what is likely the map's largest region. */
function widestField(session: Session, { walls, width }: Reading): Field | undefined {
  const open = walls.reduce((count, wall) => count + 1 - wall, 0);
  let widest: Field | undefined;
  for (const share of [0.5, 0.27, 0.73, 0.41, 0.62, 0.13, 0.88, 0]) {
    const index = walls.indexOf(0, Math.floor(share * walls.length + width / 2) % walls.length);
    if (index < 0 || Number.isFinite(widest?.costs[index])) continue;
    const field = session.fieldTo(cellAt(index, width));
    if (field.reached > (widest?.reached ?? 0)) widest = field;
    if (field.reached > open / 3) break;
  }
  return widest;
}

/** Where the map marks no start or no goal, picks places that are far apart and connected. */
function completePlaces(session: Session, reading: Reading, problem: Problem): Picked {
  const { width } = reading;
  const picked: Picked = {};
  if (problem.goals.length === 0) {
    const field =
      problem.starts.length > 0 ? session.fieldTo(problem.starts) : widestField(session, reading);
    problem.goals = picked.goals = field ? farthest(field, width) : cellAt(0, width);
  }
  if (problem.starts.length === 0) {
    problem.starts = picked.starts = farthest(session.fieldTo(problem.goals), width);
  }
  return picked;
}

/** `first` is where in each row the cell is. */
function checkInside(cells: Float64Array, { width, height }: Reading, first = 0): void {
  const inside = (at: number, size: number): boolean =>
    Number.isInteger(at) && at >= 0 && at < size;
  for (let at = first; at < cells.length; at += PATCH_STRIDE) {
    if (!inside(cells[at], width) || !inside(cells[at + 1], height)) {
      throw new Error(`the link paints ${cells[at]},${cells[at + 1]}, which is off the map`);
    }
  }
}

function eachCell(cells: Float64Array, map: Reading, change: typeof painted): Paint {
  checkInside(cells, map);
  const changed = Array.from(unpacked(cells, map.width), ([index, values]): [number, Dab] => [
    index,
    change(contentsAt(map, index), values),
  ]);
  return packed(changed, map.width);
}

function layerAsPaint(name: string, layer: Reading, map: Reading): Paint {
  if (layer.width !== map.width || layer.height !== map.height || layer.depth !== map.depth) {
    const size = ({ width, height, depth }: Reading): string =>
      [width, ...(depth ? [height / depth, depth] : [height])].join(" x ");
    throw new Error(`${name}: is ${size(layer)} cells, but the heights are ${size(map)}`);
  }
  const cells: [number, Dab][] = [];
  layer.walls.forEach((wall, index) => {
    const cost = layer.costs?.[index] ?? 1;
    if (wall > map.walls[index]) cells.push([index, [1, NaN, 0]]);
    else if (cost !== 1) cells.push([index, [NaN, cost, 0]]);
  });
  return packed(cells, map.width);
}

function placesOf(place: Place, changes: Changes, reading: Reading): Cells {
  const cells = changes[place];
  const walled = cells?.length === 2 && reading.walls[cells[1] * reading.width + cells[0]] === 1;
  return !cells || (walled && changes.loose?.includes(place)) ? reading[place] : cells;
}

/** A picture is read as a drawing of walls. This asks about one that may be none, or adds a note. */
function doubtDrawing(source: Source, reading: Reading): void {
  if (source.as || source.legend || source.rgbHeights) return;
  const pixels = describePicture(source.bytes, { name: source.name });
  if (!pixels) return;
  if (pixels.deep || !reading.walls.includes(0)) {
    const doubt = pixels.deep ? "has 16-bit pixels, as heights often do" : "is dark all over";
    throw new Error(`${source.name}: ${doubt}, so it could be walls, costs or heights (--as)`);
  }
  if (pixels.coloured) {
    reading.warnings.push(
      "Dark pixels were taken for walls, and all other colours for open ground. " +
        "To say what each colour means, press “Read another way” and give a legend.",
    );
  }
}

function withWritten(changes: Changes, floors: Floors): Changes {
  const { from, to, visit } = changes.written ?? {};
  return {
    ...changes,
    ...(from && { starts: floors.read("from", from) }),
    ...(to && { goals: floors.read("to", to) }),
    ...(visit && { trip: { ...(changes.trip ?? DIRECT), visit: floors.read("visit", visit) } }),
  };
}

function readLayer(source: Source): Reading {
  const [map, reading] = readSource(source);
  map.close();
  return reading;
}

function settle(session: Session, reading: Reading, wanted: Changes): Opened {
  const layer = wanted.costs && readLayer(wanted.costs);
  const { width, height } = reading;
  const fits = !wanted.size || (wanted.size[0] === width && wanted.size[1] === height);
  const lattice = new Lattice(reading);
  const changes: Changes = fits ? withWritten(wanted, lattice.floors) : { rules: wanted.rules };

  let paint = changes.paint ?? new Float64Array();
  if (changes.edits) paint = eachCell(changes.edits, reading, difference);
  if (changes.costs && layer) paint = layerAsPaint(changes.costs.name, layer, reading);
  const { fences = new Float64Array(), links = new Float64Array() } = changes;
  for (const steps of [fences, links]) for (const end of [0, 2]) checkInside(steps, reading, end);
  session.edit({
    cells: eachCell(paint, reading, painted),
    fences: fences.length > 0 ? new Fences(lattice, reading.fences).apply(fences) : fences,
    links: new Links(lattice, reading.links).apply(links),
  });

  const rules: Record<string, string> = { ...reading.rules, smooth: "", ...changes.rules };
  if (lattice.shoved && rules.moves === "8") rules.moves = "6";
  if (wanted.forFleet && !changes.rules?.moves)
    rules.moves = session.agent().fleetMoves ?? rules.moves;
  const suited = Object.fromEntries(
    Object.entries(rules).filter(([flag]) => suitsAgent(flag, rules)),
  );
  // Paint may have brought in what any angle or some agent refuses. Such work must still open, to be
  // mended.
  const mendable =
    /^--(moves is any|turn-radius makes .* (--fences|--links|--max-|slopes))|(flies through the volume|makes a walker).*(heights|fences)/;
  const refused = session.setRules(suited);
  if (refused && !mendable.test(refused)) throw new Error(refused);
  const starts = placesOf("starts", changes, reading);
  const trip = changes.trip ?? DIRECT;
  const problem = { starts, goals: placesOf("goals", changes, reading), trip, rules };
  const picked = { ...changes.picked, ...completePlaces(session, reading, problem) };
  const refusal = session.refusal({ ...problem, trip: DIRECT, rules: suited }, "auto");
  if (refusal && !mendable.test(refusal)) throw new Error(refusal);
  // So must a trip that the rules refuse, unless it leaves the map.
  const astray = session.refusal({ ...problem, trip: { ...DIRECT, visit: trip.visit } }, "auto");
  if (astray?.includes("outside the grid")) throw new Error(astray);
  const { agents = NO_AGENTS } = changes;
  const off = agents.findIndex((value, at) => value < 0 || value >= (at % 2 ? height : width));
  if (off >= 0) throw new Error(`the link's agent ${off >> 2} is off the map`);
  return { reading, problem, agents, strokes: { paint, fences, links }, picked, fits };
}

/** The caller closes the session. */
export function open(source: Source, wanted: Changes): [Session, Opened] {
  const [map, reading] = readSource(source);
  const session = new Session(map, reading);
  try {
    if (wanted.unseen) doubtDrawing(source, reading);
    return [session, settle(session, reading, wanted)];
  } catch (error) {
    session.close();
    throw error;
  }
}
