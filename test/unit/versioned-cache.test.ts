import { expect, test } from "vitest";
import { VersionedCache } from "../../server/src/audit/memoize";

const pair = { first: {}, second: {} };

test("a result is kept for its pair and key, even an undefined one", () => {
  const cache = new VersionedCache();
  cache.get(pair, () => undefined);
  const again = [pair, { ...pair, key: "k" }, { ...pair, first: {} }, { ...pair, second: {} }];
  expect(again.map((each) => cache.get(each, () => "new"))).toEqual([undefined, "new", "new", "new"]);
});

test("only the latest version is kept", () => {
  const cache = new VersionedCache();
  expect(["a", "a", "b", "a"].map((version, at) => cache.get({ ...pair, version }, () => at))).toEqual([0, 0, 2, 3]);
});

test("a failure is tried again", async () => {
  const cache = new VersionedCache();
  await expect(cache.get(pair, () => Promise.reject(new Error("busy")))).rejects.toThrow("busy");
  expect(await cache.get(pair, async () => "read")).toBe("read");
});
