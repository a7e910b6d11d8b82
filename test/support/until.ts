import { setTimeout as delay } from "node:timers/promises";

/** Polls until the function gives something truthy. */
export async function until(probe, what = probe.toString()) {
  for (const deadline = Date.now() + 20_000; Date.now() < deadline; await delay(5)) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`Never came true: ${typeof what === "function" ? what() : what}`);
}
