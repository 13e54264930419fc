// The files that hold a volume for the command.

import type { Board } from "../model/board";

/** Moving AI's list of blocked voxels. */
export function asVoxelList(board: Board): string {
  const { width, floors, walls } = board;
  const lines = [`voxel ${width} ${floors.rows} ${floors.corners.length}`];
  walls.forEach((wall, index) => {
    if (wall) lines.push(floors.name(board.cell(index)).replaceAll(",", " "));
  });
  return `${lines.join("\n")}\n`;
}

/** NumPy's format, with the axes z, y and x. */
export function asArray(board: Board, valueAt: (index: number) => number): Blob {
  const { width, floors, walls } = board;
  const shape = `(${floors.corners.length}, ${floors.rows}, ${width})`;
  // With the ten bytes before it, the header must end at a multiple of 64.
  const header = `${`{'descr': '<f8', 'fortran_order': False, 'shape': ${shape}, }`.padEnd(117)}\n`;
  const values = Float64Array.from(walls, (_, index) => valueAt(index));
  return new Blob([Uint8Array.of(0x93), "NUMPY", Uint8Array.of(1, 0, 118, 0), header, values]);
}
