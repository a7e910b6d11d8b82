// The build replaces this module with its checked result, so no bundle parses YAML to start.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { type LanguageData, languageSchema } from "./schema";

export const languages: LanguageData[] = readdirSync(__dirname)
  .filter((name) => name.endsWith(".yaml"))
  .map((name) => languageSchema.parse(parse(readFileSync(join(__dirname, name), "utf8"))));
