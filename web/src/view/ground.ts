// The map itself: costs as a ramp, heights as shaded relief, and walls.

import { PATCH_STRIDE, type Patch } from "../engine/types";
import type { Board } from "../model/board";
import { camera } from "./camera";
import { drawCloseUp } from "./close-up";
import { css, mix, palette, ramp, type Colour } from "./palette";
import { Sheet, type Context } from "./sheet";

/** From this many pixels for a cell, walls are shapes and the grid is ruled. */
const DETAILED = 8;

function extent(values: Float64Array | null, usual: number): [low: number, high: number] {
  let [low, high] = [values?.[0] ?? usual, values?.[0] ?? usual];
  for (const value of values ?? []) {
    if (value < low) low = value;
    if (value > high) high = value;
  }
  // A level map leaves room in its ramp for what will be painted.
  return [low, high > low ? high : low + 8];
}

export class Ground {
  private readonly floor: Sheet;
  private readonly walls: Sheet;
  private readonly colours = palette();
  private readonly costRamp = ramp(this.colours.costs);
  private readonly heightRamp = ramp(this.colours.heights);
  private readonly costs: [number, number];
  private readonly heights: [number, number];
  private relief = false;

  constructor(private readonly board: Board) {
    this.floor = new Sheet(board);
    this.walls = new Sheet(board);
    this.costs = extent(board.costs, 1);
    this.heights = extent(board.heights, 0);
    this.paintAll();
  }

  follow(patch: Patch): void {
    const { board } = this;
    if (this.relief !== (board.heights !== null)) this.paintAll();
    for (let at = 0; at < patch.length; at += PATCH_STRIDE) {
      const index = board.index({ x: patch[at], y: patch[at + 1] });
      // A cell's height shades its neighbours.
      for (const near of [index, index - 1, index + 1, index - board.width, index + board.width]) {
        if (near >= 0 && near < board.walls.length) this.paint(near);
      }
    }
  }

  drawFloor(context: Context): void {
    if (this.board.costs || this.board.heights) {
      this.floor.draw(context);
    } else {
      context.fillStyle = css(this.colours.floor);
      context.fillRect(0, 0, this.board.width, this.board.height);
    }
  }

  /** `drawCover` draws again what lies on the floor. */
  drawWalls(context: Context, drawCover: () => void): void {
    if (camera.scale < DETAILED) this.walls.draw(context);
    else drawCloseUp(context, drawCover);
  }

  private paintAll(): void {
    this.relief = this.board.heights !== null;
    for (let index = 0; index < this.board.walls.length; index++) this.paint(index);
  }

  private paint(index: number): void {
    const { walls, costs, heights } = this.board;
    this.walls.set(index, this.colours.wall, walls[index] ? 255 : 0);
    const [low, high] = this.costs;
    const dearness = costs ? Math.max(0, (costs[index] - low) / (high - low)) ** 0.7 : 0;
    const cover = this.costRamp(Math.min(1, dearness));
    const land = heights ? this.shaded(heights, index) : cover;
    this.floor.set(index, heights ? mix(land, cover, Math.min(0.75, dearness)) : cover);
  }

  /** Lit from the top left. */
  private shaded(heights: Float64Array, index: number): Colour {
    const { width, height, walls } = this.board;
    const [low, high] = this.heights;
    const x = index % width;
    const at = (near: number, inside: boolean): number =>
      heights[inside && walls[near] === 0 ? near : index];
    const rise =
      at(index + 1, x + 1 < width) -
      at(index - 1, x > 0) +
      at(index + width, true) -
      at(index - width, true);
    const light = Math.tanh((rise / (high - low)) * Math.max(width, height) * 0.035);
    const colour = this.heightRamp(Math.min(1, (heights[index] - low) / (high - low)));
    return light > 0 ? mix(colour, 0xffffff, light * 0.45) : mix(colour, 0x1c1830, -light * 0.55);
  }
}
