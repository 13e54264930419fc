// A field: each cell's cost to the goal in bands of colour, and arrows for its next step.

import type { Field } from "../engine/types";
import type { Board } from "../model/board";
import { camera } from "./camera";
import { palette, ramp } from "./palette";
import { Sheet, type Context } from "./sheet";

const BANDS = 24;
const ARROW_SPACING = 19;
/** The step of each direction from 1 to 16. */
const ACROSS = [1, 1, 0, -1, -1, -1, 0, 1, 2, 1, -1, -2, -2, -1, 1, 2];
const DOWN = [0, 1, 1, 1, 0, -1, -1, -1, 1, 2, 2, 1, -1, -2, -2, -1];

export class Flow {
  private readonly sheet: Sheet;
  private field?: Field;

  constructor(private readonly board: Board) {
    this.sheet = new Sheet(board);
  }

  drawCosts(context: Context, field: Field): void {
    if (field !== this.field) {
      this.field = field;
      const colour = ramp(palette().field);
      const { costs, maxCost } = field;
      for (let index = 0; index < costs.length; index++) {
        const band = Math.floor((costs[index] / (maxCost || 1)) * BANDS);
        this.sheet.set(index, colour(band / BANDS), costs[index] === Infinity ? 0 : 255);
      }
    }
    this.sheet.draw(context);
  }

  drawArrows(context: Context, { costs, directions, maxCost }: Field): void {
    const { left, top, right, bottom } = camera.area;
    const stride = camera.scale >= 11 ? 1 : Math.ceil(ARROW_SPACING / camera.scale);
    const half = Math.min(0.27 * stride, 11 / camera.scale);
    const [onLight, onDark] = [new Path2D(), new Path2D()];
    for (let y = top - (top % stride); y < bottom; y += stride) {
      for (let x = left - (left % stride); x < right; x += stride) {
        const index = this.board.index({ x, y });
        const direction = directions[index] - 1;
        if (!(direction >= 0 && direction < ACROSS.length)) continue;
        const length = half / Math.hypot(ACROSS[direction], DOWN[direction]);
        const [dx, dy] = [ACROSS[direction] * length, DOWN[direction] * length];
        const [cx, cy] = [x + 0.5, y + 0.5];
        const path = costs[index] < 0.5 * maxCost ? onLight : onDark;
        path.moveTo(cx - dx, cy - dy);
        path.lineTo(cx + dx, cy + dy);
        path.moveTo(cx + 0.25 * dx - 0.65 * dy, cy + 0.25 * dy + 0.65 * dx);
        path.lineTo(cx + dx, cy + dy);
        path.lineTo(cx + 0.25 * dx + 0.65 * dy, cy + 0.25 * dy - 0.65 * dx);
      }
    }
    context.lineWidth = (camera.scale > 24 ? 1.6 : 1.1) / camera.scale;
    context.lineCap = context.lineJoin = "round";
    context.strokeStyle = "rgb(10 30 30 / 0.6)";
    context.stroke(onLight);
    context.strokeStyle = "rgb(255 255 255 / 0.7)";
    context.stroke(onDark);
  }
}
