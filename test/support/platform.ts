import { test } from "vitest";

/** For a test that needs a shell script, a signal, a FIFO, file modes or a name that Windows forbids. */
export const posixTest = test.skipIf(process.platform === "win32");
