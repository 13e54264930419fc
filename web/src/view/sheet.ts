// A picture with one pixel for each cell, which the browser scales.

import type { Shape } from "../engine/types";
import { state } from "../model/state";
import { drawAsHexagons } from "./hexagons";
import type { Colour } from "./palette";

export type Context = CanvasRenderingContext2D;

export function contextOf(canvas: HTMLCanvasElement): Context {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("The browser has no memory left for the map's picture.");
  return context;
}

export class Sheet {
  private readonly canvas = document.createElement("canvas");
  private readonly image: ImageData;
  private readonly pixels: Uint32Array;
  // The pixels that the canvas has yet to be given.
  private first = Infinity;
  private last = -1;

  constructor({ width, height }: Shape) {
    Object.assign(this.canvas, { width, height });
    this.image = new ImageData(width, height);
    this.pixels = new Uint32Array(this.image.data.buffer);
  }

  set(index: number, colour: Colour, alpha = 255): void {
    this.pixels[index] =
      (alpha << 24) | ((colour & 255) << 16) | (colour & 0xff00) | (colour >> 16);
    if (index < this.first) this.first = index;
    if (index > this.last) this.last = index;
  }

  clear(): void {
    this.pixels.fill(0);
    [this.first, this.last] = [0, this.pixels.length - 1];
  }

  /** `context` has one unit for each cell. */
  draw(context: Context): void {
    const { width } = this.image;
    if (this.last >= 0) {
      const top = Math.floor(this.first / width);
      const rows = Math.floor(this.last / width) - top + 1;
      contextOf(this.canvas).putImageData(this.image, 0, 0, 0, top, width, rows);
      [this.first, this.last] = [Infinity, -1];
    }
    // Where cells are smaller than pixels, averaging keeps thin walls visible.
    const pixelsPerCell = context.getTransform().a;
    context.imageSmoothingEnabled = pixelsPerCell < 2;
    context.imageSmoothingQuality = pixelsPerCell < 0.5 ? "medium" : "low";
    if (state.board.shoved) return drawAsHexagons(context, this.canvas);
    const { corners, rows } = state.board.floors;
    corners.forEach(({ x, y }, floor) => {
      context.drawImage(this.canvas, 0, floor * rows, width, rows, x, y, width, rows);
    });
  }
}
