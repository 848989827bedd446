/**
 * Why a call failed. These names stay the same from release to release.
 *
 * - `invalid_options`: a flag is unknown, malformed, or at odds with another or with the model.
 * - `invalid_input`: an event or an argument is malformed.
 * - `invalid_file`: a model is damaged or of another kind.
 * - `out_of_memory`: there is no room for another learner of this size.
 * - `unavailable`: the WebAssembly module could not be fetched or compiled, or a bandit's `connect` or `sync` failed.
 * - `disposed`: the learner was disposed of.
 * - `crashed`: the learner ran out of memory in mid-call, and is lost. Other learners are not affected.
 */
export type ErrorCode =
  "invalid_options" | "invalid_input" | "invalid_file" | "out_of_memory" | "unavailable" | "disposed" | "crashed";

/** Every error of this package. Unless the code is `disposed` or `crashed`, the learner works afterwards. */
export class LeveretError extends Error {
  override readonly name = "LeveretError";
  /** The kind of error. */
  readonly code: ErrorCode;
  /** For a malformed event, its line, or its place among the call's objects. Counts from 1. An error that has no such place has none. */
  readonly line: number | undefined;

  /** Makes an error as the package would, for a test or a wrapper. */
  constructor(code: ErrorCode, message: string, details: { line?: number; cause?: unknown } = {}) {
    super(message, details);
    this.code = code;
    this.line = details.line;
  }
}

/** Converts what a call into WebAssembly threw. The engine's own errors have a code, and anything else is a trap. */
export function fromEngine(thrown: unknown): LeveretError {
  if (thrown instanceof LeveretError) return thrown;
  const { code, message } = thrown as { code?: ErrorCode; message: string };
  return code
    ? new LeveretError(code, message, thrown as object)
    : new LeveretError("crashed", "the engine stopped, most likely for lack of memory", { cause: thrown });
}

/** Calls into an instance that has no guard. What that throws becomes a {@link LeveretError}. */
export function attempt<T>(call: () => T): T {
  try {
    return call();
  } catch (thrown) {
    throw fromEngine(thrown);
  }
}

/** {@link attempt} for a call that may wait for a device. */
export async function attemptAsync<T>(call: () => T | Promise<T>): Promise<T> {
  try {
    return await call();
  } catch (thrown) {
    throw fromEngine(thrown);
  }
}

/** The error for an argument of the wrong type. */
export function wrongType(expected: string, value: unknown, code: ErrorCode = "invalid_input"): LeveretError {
  return new LeveretError(code, `expected ${expected}, not ${typeName(value)}`);
}

/** The name of a value's type, such as `Object`, `Map` or `Undefined`, also for a value from another frame. */
export function typeName(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}

/** Checks that the argument called `name` is a number. WebAssembly would take `null` or `""` for 0. */
export function checkNumber(value: unknown, name: string): number {
  if (typeof value !== "number") throw wrongType(`a number as \`${name}\``, value);
  return value;
}
