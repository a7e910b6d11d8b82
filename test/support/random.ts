import { createHash } from "node:crypto";

/** A repeatable source of whole numbers below a bound. */
export function seeded(seed) {
  let drawn = 0;
  return (bound) => createHash("sha256").update(`${seed} ${drawn++}`).digest().readUInt32BE() % bound;
}
