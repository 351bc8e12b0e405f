import type { Result } from "./generated/types.js";

/** A refusal. The call that threw it has changed nothing. */
export class FootholdError extends Error {
  override readonly name = "FootholdError";

  constructor(
    readonly code: Result,
    message: string,
  ) {
    super(message);
  }
}
