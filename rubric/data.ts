// The build replaces this module with its checked result, so no bundle parses YAML to start.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { type Rubric, rubricSchema } from "./schema";

const parts = ["method", "criteria", "caps", "owasp", "leads"].map((name): unknown =>
  parse(readFileSync(join(__dirname, `${name}.yaml`), "utf8")),
);

export const rubric: Rubric = rubricSchema.parse(Object.assign({}, ...parts));
