// Path logic, in the flavour of each system.
import { posix, win32 } from "node:path";
import { expect, test } from "vitest";
import { nameTest } from "../../server/src/host/discovery";
import { pathWithin } from "../../server/src/host/location";

test.each([
  ["C:\\work\\agent", "C:\\work\\agent\\src\\a.py", "src/a.py"],
  ["C:\\work\\agent", "c:\\Work\\agent\\src\\A.py", "src/A.py"],
  ["C:\\work\\agent", "C:/work/agent/..data/a.py", "..data/a.py"],
  ["C:\\work\\agent", "C:\\work\\agent", ""],
  ["C:\\work\\agent", "C:\\work\\agent-2\\a.py", undefined],
  ["C:\\work\\agent", "C:\\work", undefined],
  ["C:\\work\\agent", "D:\\work\\agent\\a.py", undefined],
  ["\\\\host\\share\\agent", "\\\\host\\share\\agent\\a.py", "a.py"],
  ["\\\\host\\share\\agent", "C:\\agent\\a.py", undefined],
])("on Windows, within %s, %s is %s", (root, path, inner) => {
  expect(pathWithin(root, path, win32)).toBe(inner);
});

test.each([
  ["/work/agent/a\\b.py", "a\\b.py"],
  ["/work/Agent/a.py", undefined],
  ["/work/agent-2/a.py", undefined],
])("elsewhere, within /work/agent, %s is %s", (path, inner) => {
  expect(pathWithin("/work/agent", path, posix)).toBe(inner);
});

test.each([
  [win32, "C:\\work"],
  [win32, "\\\\host\\share"],
  [posix, "/work"],
])("audits are known by name (%#)", (paths, root) => {
  const isNamed = nameTest(["./reviews/*.md"], paths);
  const named = ["AUDIT.MD", "audits/a/b.yml", "x/reviews/a.md"];
  const others = ["README.md", "node_modules/x/audit.md", "audits/a.txt"];
  expect([...named, ...others].filter((path) => isNamed(paths.join(root, path)))).toEqual(named);
});
