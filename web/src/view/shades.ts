// The colour of each cost and height, for the map and for its key.

import type { Board } from "../model/board";
import { palette, ramp, type Colour } from "./palette";

type Range = [low: number, high: number];

/** The least share of its ramp that a cost gets, so that it shows beside plain ground. */
const FAINTEST = 0.25;

function extent(values: Float64Array | null, walls: Uint8Array, usual: number): Range {
  let [low, high] = [Infinity, -Infinity];
  for (let at = 0; values && at < values.length; at++) {
    if (walls[at]) continue;
    if (values[at] < low) low = values[at];
    if (values[at] > high) high = values[at];
  }
  return low <= high ? [low, high] : [usual, usual];
}

export class Shades {
  readonly costs: Range;
  readonly heights: Range;
  /** The cost that has no colour: 1, unless every cell is dearer. */
  readonly plain: number;
  /** How much height the ramp spans. Painted heights leave room for more strokes. */
  readonly span: number;
  private readonly layers: string;
  private readonly dearRamp = ramp(palette().costs);
  private readonly cheapRamp = ramp(palette().cheap);
  private readonly heightRamp: (share: number) => Colour;

  constructor(private readonly board: Board) {
    const { costs, heights, walls, inFile } = board;
    this.costs = extent(costs, walls, 1);
    this.heights = extent(heights, walls, 0);
    this.plain = Math.max(1, this.costs[0]);
    this.span = Math.max(this.heights[1] - this.heights[0], inFile.heights ? 0 : 4) || 1;
    this.layers = this.layersNow();
    this.heightRamp = ramp(costs ? palette().relief : palette().heights);
  }

  /** Whether these shades still suit the board, now that this cell has been painted. */
  covers(index: number): boolean {
    const [wall, cost, height] = this.board.at(index);
    const within = (value: number, [low, high]: Range): boolean => value >= low && value <= high;
    const inRange = wall === 1 || (within(cost, this.costs) && within(height, this.heights));
    return inRange && this.layers === this.layersNow();
  }

  ofCost(cost: number): Colour {
    const { plain, costs } = this;
    const visible = (share: number): number => FAINTEST + (1 - FAINTEST) * share;
    if (cost < plain) return this.cheapRamp(visible((plain - cost) / (plain - costs[0])));
    if (cost === plain) return this.dearRamp(0);
    return this.dearRamp(visible(Math.log(cost / plain) / Math.log(costs[1] / plain)) ** 1.3);
  }

  ofHeight(height: number): Colour {
    return this.heightRamp((height - this.heights[0]) / this.span);
  }

  private layersNow(): string {
    return [this.board.costs !== null, this.board.heights !== null].join();
  }
}
