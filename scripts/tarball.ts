// npm run tarball: the command as auditlens.tgz. With a fixed name, installing it needs no shell's syntax.
import { renameSync } from "node:fs";
import { name, version } from "../package.json";
import { npm } from "./npm";

npm("pack");
renameSync(`${name}-${version}.tgz`, `${name}.tgz`);
console.log(`Renamed to ${name}.tgz.`);
