/**
 * What kind of failure a {@link WayfieldError} is.
 *
 * - `"refused"`: the engine does not accept a value, a file, or a combination of options.
 * - `"closed"`: the object has been closed.
 * - `"out_of_memory"`: the module's memory is full.
 * - `"in_use"`: a `stepCost` function tried to edit the grid, or to use what is running it.
 * - `"system"`: something else failed.
 */
export type ErrorCode = "refused" | "closed" | "out_of_memory" | "in_use" | "system";

/**
 * The engine could not do what was asked. An argument of the wrong type is a `TypeError` instead,
 * and a cell outside the grid is a `RangeError`. That there is no route is not an error.
 */
export class WayfieldError extends Error {
  /** Always `"WayfieldError"`. */
  override name = "WayfieldError";
  /** What kind of failure it is. */
  readonly code: ErrorCode;

  /** Makes an error of this kind. */
  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}
