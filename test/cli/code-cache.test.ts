// The code cache serves the Node that made it, and no other.
import { spawnSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { version } from "../../package.json";
import { CLI } from "../support/cli";
import { folderAt, tempFolder } from "../support/repository";

const SPY = `const vm = require("vm");
  vm.Script = class extends vm.Script {
    constructor(...args) { super(...args); console.log("rejected:", this.cachedDataRejected); }
  };`;

function start(prepare) {
  const copy = folderAt(tempFolder());
  cpSync(dirname(CLI), copy.root, { recursive: true });
  copy.write({ "spy.cjs": SPY });
  prepare(copy);
  const args = ["--require", copy.path("spy.cjs"), copy.path("cli.js"), "--version"];
  return spawnSync(process.execPath, args, { encoding: "utf8" }).stdout;
}

test("the Node that built it uses the cache", () => {
  expect(start(() => {})).toBe(`rejected: false\n${version}\n`);
});

test("another release with the same V8 is not offered the cache", () => {
  const disguise = `Object.defineProperty(process.versions, "node", { value: "20.0.0" });`;
  expect(start((copy) => copy.write({ "spy.cjs": SPY + disguise }))).toBe(`rejected: undefined\n${version}\n`);
});

test("the command runs without the cache", () => {
  expect(start((copy) => rmSync(copy.path("commands.js.cache")))).toBe(`rejected: undefined\n${version}\n`);
});
