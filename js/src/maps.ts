import type { Cell, Places } from "./cell.js";
import { handleFrom, inCamelCase } from "./core/calls.js";
import { cellsFrom } from "./core/cells.js";
import { bytesOf, choice, each, isList, number, only, shown, text } from "./core/checks.js";
import { c } from "./core/engine.js";
import { copyIn, out, scope, temporary, textIn } from "./core/memory.js";
import {
  getCells,
  getFlag,
  getLines,
  getNumber,
  getText,
  rowOf,
  setAll,
  setArray,
} from "./core/properties.js";
import { setNumber, type Setter, type Setters, setText, textFrom } from "./core/properties.js";
import { queryIn } from "./core/queries.js";
import { Grid } from "./grid.js";
import { idOf, Made } from "./handle.js";
import type { Hex, Wrap } from "./layers.js";
import { Pathfinder } from "./pathfinder.js";
import type { RouteOptions } from "./query.js";

/** A file's bytes, or its text. */
export type FileContent = ArrayBuffer | ArrayBufferView | string;

/** What a picture's pixels hold that a drawing of walls has no use for. */
export interface PictureDescription {
  /** Whether a sample has more than 8 bits, as those of heights often do. */
  deep: boolean;
  /** Whether any pixel is clearly not grey. */
  coloured: boolean;
}

/** How to read a map. Each option but `name` is the command's flag of that name. */
export interface ReadOptions {
  /** The file's name, which messages use. */
  name?: string;
  /** What the file's numbers mean, where the file does not say. */
  as?: "walls" | "costs" | "heights" | "speeds";
  /** The cost of each character, number or colour, such as `"~=3,T=wall"`. */
  legend?: string;
  /** Characters, numbers or colours whose cells {@link GridMap.marker} can then list. */
  markers?: string | readonly string[];
  /** Numbers that stand for missing values, whose cells are blocked. */
  nodata?: number | readonly number[];
  /** The band of a picture, from 1. */
  band?: number;
  /** What the unknown cells of a robot's map are. */
  unknown?: "wall" | "open";
  /** Reads a picture as an elevation tile with this encoding. */
  rgbHeights?: "terrain-rgb" | "terrarium";
  /** The layers of a Tiled map whose tiles and shapes are walls. */
  wallLayer?: string | readonly string[];
  /** The property that prices the tiles and objects of a Tiled map. */
  costProperty?: string;
  /** Makes the cells hexagons. */
  hex?: Hex;
  /** Lets steps cross these edges. */
  wrap?: Wrap;
  /** The size of a cell, as a number or as `[x, y]`, in place of the file's own. */
  cellSize?: number | ArrayLike<number>;
  /** The distance between the floors of a volume. */
  cellDepth?: number;
  /** One speed for every cell, in km/h, which makes each cost a time in seconds. */
  speeds?: number;
}

const FILE_NAME = /^.*\w\.[a-z]\w+$/i;

const listed = (value: unknown): unknown => (isList(value) ? value : [value]);
const setTexts: Setter = (handle, name, value) =>
  each(listed(value), name, (item) => setText(handle, name, item));

const SETTERS: Setters<ReadOptions> = {
  name: null,
  as: setText,
  legend: setText,
  markers: setTexts,
  nodata(handle, name, value) {
    const numberOrNaN = (item: unknown, label: string): number =>
      Number.isNaN(item) ? NaN : number(item, label);
    setArray(handle, name, each(listed(value), name, numberOrNaN));
  },
  band: setNumber,
  unknown: setText,
  rgbHeights: setText,
  wallLayer: setTexts,
  costProperty: setText,
  hex: setText,
  wrap: setText,
  cellSize: (handle, name, value) =>
    setArray(handle, name, rowOf(isList(value) ? value : [value, value], name, ["x", "y"])),
  cellDepth: setNumber,
  speeds: setNumber,
};

/**
 * A grid that {@link readMap} has read from a file. Its `rules` are those that are usual for the
 * file's format, such as 4 moves in a maze.
 */
export class GridMap extends Grid {
  /** @internal */
  constructor(id: number) {
    super(new Made(id) as never);
  }

  /** The starts that the file marks, such as by `S`. */
  get starts(): Cell[] {
    return getCells(this.id, "starts", this.size);
  }

  /** The goals that the file marks, such as by `G`. */
  get goals(): Cell[] {
    return getCells(this.id, "goals", this.size);
  }

  /** The name of the file's format. */
  get format(): string {
    return getText(this.id, "format");
  }

  /** What was doubtful in the file, which a program should show to its user. */
  get warnings(): string[] {
    return getLines(this.id, "warnings").map(inCamelCase);
  }

  /** The names that `marker` takes. */
  get markers(): string[] {
    return getLines(this.id, "markers");
  }

  /** The cells that bear a marker, or that a named object of a Tiled map covers. */
  marker(name: string): Cell[] {
    const { markers } = this;
    if (markers.length === 0) {
      throw new RangeError("the map has no markers. Name objects in Tiled, or pass { markers }");
    }
    choice(name, "the marker", markers);
    return cellsFrom(
      (to, room) => c.wayfield_map_marker(this.id, textIn(name), to, room, out),
      this.size,
    );
  }
}

/**
 * Copies a file and its name, if it has one, into scratch memory.
 * @internal
 */
export function fileIn(content: unknown, name: unknown): [at: number, count: number, name: number] {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  const view = bytesOf(bytes, "content", "a string, ");
  return [copyIn(view), view.byteLength, name === undefined ? 0 : textIn(text(name, "name"))];
}

/**
 * Reads a map from the content of a file, in any format that needs no second file and no GDAL.
 *
 * @param content - The file's bytes, or its text.
 * @param options - How to read it.
 */
export function readMap(content: FileContent, options?: ReadOptions): GridMap {
  const given = only(options, "options", Object.keys(SETTERS));
  return scope(() => {
    const handle = temporary(handleFrom(c.wayfield_load_options_new(out)));
    setAll(handle, SETTERS, given, undefined as never);
    const code = c.wayfield_map_parse(...fileIn(content, given.name), handle, out);
    if (code !== 0 && typeof content === "string" && FILE_NAME.test(content)) {
      throw new TypeError(
        `readMap takes a file's content, not its name. Read ${shown(content)} first`,
      );
    }
    return new GridMap(handleFrom(code));
  });
}

/** Looks at a file, to help choose how to read it. It gives nothing if the file is no picture. */
export function describePicture(
  content: FileContent,
  options?: { name?: string },
): PictureDescription | undefined {
  const { name } = only(options, "options", ["name"]);
  return scope(() => {
    const facts = temporary(handleFrom(c.wayfield_inspect_picture(...fileIn(content, name), out)));
    if (!getFlag(facts, "isPicture")) return undefined;
    return { deep: getFlag(facts, "deep"), coloured: getFlag(facts, "coloured") };
  });
}

/**
 * Says in a sentence why there is no route, and what would help. The arguments are those of
 * {@link Pathfinder.route}. It searches again to find out, and is empty if there is a route.
 */
export function whyNoRoute(
  pathfinder: Pathfinder,
  start: Places,
  goal: Places,
  options?: RouteOptions,
): string {
  return scope(() => {
    const finder = idOf(pathfinder, Pathfinder, "pathfinder");
    const query = queryIn(start, goal, options, pathfinder.size);
    const route = temporary(handleFrom(c.wayfield_find_route(finder, 0, 0, query, out)));
    const status = getNumber(route, "status");
    if (status === 0) return "";
    return inCamelCase(
      textFrom((to, room) => c.wayfield_why_no_route(finder, query, status, to, room, out)),
    );
  });
}
