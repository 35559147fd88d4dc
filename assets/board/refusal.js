// Why a host gave no answer.

/** The status of a host that cannot be reached, and may come back. */
export const UNREACHABLE = 0;
/** The status with which a host asks for a file again. */
export const GONE = 410;

export class Refusal extends Error {
  /** @param {string} message @param {number} status As in HTTP. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {unknown} error @param {number} status */
export function hasStatus(error, status) {
  return error instanceof Refusal && error.status === status;
}

/** @param {unknown} error */
export function describe(error) {
  return error instanceof Error ? error.message : String(error);
}
