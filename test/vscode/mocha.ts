import { format } from "node:util";
import { Mocha } from "mocha";

export async function run() {
  const mocha = new Mocha({ timeout: 40_000, slow: 10_000, failZero: true, color: false });
  // The host passes on a message's arguments without filling in their placeholders.
  Mocha.reporters.Base.consoleLog = (...args) => console.log(format(...args));
  mocha.suite.emit("pre-require", globalThis, "", mocha);
  await import("./suite");
  const failures = await new Promise((resolve) => mocha.run(resolve));
  if (failures > 0) throw new Error(`${failures} tests failed.`);
}
