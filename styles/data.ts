// The build replaces this module with its result, so the style sheets travel inside the bundles.
import { readFileSync } from "node:fs";
import { join } from "node:path";

const read = (name: string): string => readFileSync(join(__dirname, `${name}.css`), "utf8");

export const styles = { claim: read("claim"), report: read("report"), view: read("view") };
