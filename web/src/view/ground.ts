// The map itself: costs as a ramp, heights as shaded relief, and walls.

import { PATCH_STRIDE, type Patch } from "../engine/types";
import type { Board } from "../model/board";
import { drawCliffs, drawHexagonLines } from "./borders";
import { camera, DETAILED } from "./camera";
import { drawCloseUp } from "./close-up";
import { css, mix, palette, type Colour } from "./palette";
import { Shades } from "./shades";
import { Sheet, type Context } from "./sheet";

export class Ground {
  private readonly floor: Sheet;
  private readonly walls: Sheet;
  private readonly colours = palette();
  shades: Shades;

  constructor(private readonly board: Board) {
    this.floor = new Sheet(board);
    this.walls = new Sheet(board);
    this.shades = this.paintAll();
  }

  follow(patch: Patch): void {
    const { board } = this;
    for (let at = 0; at < patch.length; at += PATCH_STRIDE) {
      const index = board.index({ x: patch[at], y: patch[at + 1] });
      if (!this.shades.covers(index)) return void this.paintAll();
      // A cell's height shades its neighbours.
      for (const near of [index, index - 1, index + 1, index - board.width, index + board.width]) {
        if (near >= 0 && near < board.walls.length) this.paint(near);
      }
    }
  }

  drawFloor(context: Context): void {
    if (this.board.costs || this.board.heights || this.board.shoved) {
      this.floor.draw(context);
    } else {
      context.fillStyle = css(this.colours.floor);
      const { width, floors } = this.board;
      for (const { x, y } of floors.corners) context.fillRect(x, y, width, floors.rows);
    }
  }

  /** `drawCover` draws again what lies on the floor. */
  drawWalls(context: Context, drawCover: () => void): void {
    const detailed = camera.scale >= DETAILED;
    if (detailed && !this.board.shoved) return drawCloseUp(context, drawCover);
    drawCliffs(context);
    this.walls.draw(context);
    if (detailed) drawHexagonLines(context);
  }

  private paintAll(): Shades {
    this.shades = new Shades(this.board);
    for (let index = 0; index < this.board.walls.length; index++) this.paint(index);
    return this.shades;
  }

  private paint(index: number): void {
    const { board, shades } = this;
    const cost = board.costs?.[index] ?? 1;
    this.walls.set(index, this.colours.wall, board.walls[index] ? 255 : 0);
    const cover = shades.ofCost(cost);
    if (!board.heights) return this.floor.set(index, cover);
    const land = shades.ofHeight(board.heights[index]);
    const colour = cost === shades.plain ? land : mix(land, cover, 0.8);
    this.floor.set(index, this.shaded(colour, board.heights, index));
  }

  /** Lit from the top left. */
  private shaded(colour: Colour, heights: Float64Array, index: number): Colour {
    const { width, floors, walls } = this.board;
    const [x, y] = [index % width, Math.floor(index / width) % floors.rows];
    const at = (near: number, inside: boolean): number =>
      heights[inside && walls[near] === 0 ? near : index];
    const rise =
      at(index + 1, x + 1 < width) -
      at(index - 1, x > 0) +
      at(index + width, y + 1 < floors.rows) -
      at(index - width, y > 0);
    const light = Math.tanh((rise / this.shades.span) * Math.max(width, floors.rows) * 0.035);
    return light > 0 ? mix(colour, 0xffffff, light * 0.45) : mix(colour, 0x1c1830, -light * 0.55);
  }
}
