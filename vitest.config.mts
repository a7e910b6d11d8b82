import { defineConfig } from "vitest/config";

// The browser and install suites need more than Node and git, so each is a mode of its own.
const OWN_MODES = ["browser", "install", "published"];

export default defineConfig(({ mode }) => ({
  test: OWN_MODES.includes(mode)
    ? { include: [`test/${mode}/*.test.ts`], testTimeout: 300_000, hookTimeout: 120_000, fileParallelism: false }
    : { include: ["test/{unit,protocol,cli}/*.test.ts"], testTimeout: 60_000, hookTimeout: 60_000 },
}));
