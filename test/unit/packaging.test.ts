import { readFileSync } from "node:fs";
import JSZip from "jszip";
import { expect, test } from "vitest";
import { markExecutable, packageOptions } from "../../scripts/vsix";
import { folderAt, tempFolder } from "../support/repository";

test.each([
  "--out a.vsix --target darwin-arm64",
  "darwin-arm64 a.vsix",
  "a.vsix darwin-arm64",
  "a.vsix --target=darwin-arm64",
])("npm run package takes %s", (line) => {
  expect(packageOptions(line.split(" "))).toEqual({ out: "a.vsix", target: "darwin-arm64" });
});

test("a second target is refused", () => {
  expect(() => packageOptions(["linux-x64", "win32-x64"])).toThrow("too many");
});

test("ripgrep is executable in a VSIX that was packed with the modes of Windows", async () => {
  const folder = folderAt(tempFolder());
  const packed = new JSZip();
  for (const name of ["dist/rg", "dist/server.js"])
    packed.file(name, name, { unixPermissions: 0o100666, createFolders: false });
  folder.write({ "a.vsix": await packed.generateAsync({ type: "nodebuffer", platform: "UNIX" }) });
  await markExecutable(folder.path("a.vsix"), "dist/rg");
  const zip = await JSZip.loadAsync(readFileSync(folder.path("a.vsix")));
  expect(Object.values(zip.files).map((file) => [file.name, file.unixPermissions & 0o777])).toEqual([
    ["dist/rg", 0o755],
    ["dist/server.js", 0o644],
  ]);
  expect(await zip.file("dist/rg").async("string")).toBe("dist/rg");
});
