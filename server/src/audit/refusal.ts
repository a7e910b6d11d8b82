/** Something that was asked for cannot be done, for a reason that the user can act on. */
export class Refusal extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
