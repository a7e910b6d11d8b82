import { createHash } from "node:crypto";

/** A repeatable source of whole numbers below a bound. */
export function seeded(seed) {
  let drawn = 0;
  return (bound) => createHash("sha256").update(`${seed} ${drawn++}`).digest().readUInt32BE() % bound;
}

export const FUZZ = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 100) };
