// Plain data as YAML or JSON, laid out as a person would write a scorecard.
import { stringify } from "yaml";

export type Data = string | number | boolean | null | undefined | Data[] | { [key: string]: Data };

/** Other YAML readers take these for dates, numbers or keys with a meaning of their own. */
const MISREAD_ELSEWHERE = /^(?:[\d.:_e-]+|=|<<)$/i;
/** Readers of YAML 1.1 take a bare `no`, `on` or `y` for a boolean. */
const YAML_VERSIONS = ["1.2", "1.1"] as const;
const SHORT_MAPPING_KEYS = ["file", "search"];

function isScalar(value: Data): value is string | number | boolean | null | undefined {
  return typeof value !== "object" || value === null;
}

function entriesOf(value: { [key: string]: Data }): [string, Data][] {
  return Object.entries(value).filter(([, each]) => each !== undefined);
}

export function printScalar(value: Data, inFlow: boolean): string {
  if (typeof value !== "string") return JSON.stringify(value ?? null);
  const isPlain =
    YAML_VERSIONS.every((version) => stringify(value, { lineWidth: 0, version }) === `${value}\n`) &&
    !(inFlow && /[,[\]{}:?]/.test(value));
  return isPlain && !MISREAD_ELSEWHERE.test(value) ? value : JSON.stringify(value);
}

export function printFlow(value: Data, json = false): string {
  if (isScalar(value)) return json ? JSON.stringify(value ?? null) : printScalar(value, true);
  if (Array.isArray(value)) return `[${value.map((item) => printFlow(item, json)).join(", ")}]`;
  const pairs = entriesOf(value).map(([key, each]) => `${printFlow(key, json)}: ${printFlow(each, json)}`);
  return pairs.length > 0 ? `{ ${pairs.join(", ")} }` : "{}";
}

/** Evidence and lists of ids fit on one line. */
function onOneLine(value: Data): string | undefined {
  if (isScalar(value)) return printScalar(value, false);
  const isShort = Array.isArray(value)
    ? value.every((item) => typeof item === "string" && /^[A-Z]+\d+$/.test(item))
    : entriesOf(value).length === 0 || SHORT_MAPPING_KEYS.some((key) => key in value);
  return isShort ? printFlow(value) : undefined;
}

/** The first line is not indented, since the caller has written up to it. */
export function printBlock(value: Data, indent: string): string {
  if (isScalar(value)) return printScalar(value, false);
  const lines = Array.isArray(value)
    ? value.map((item) => printItem(item, indent))
    : entriesOf(value).map(([key, each]) => printPair(key, each, indent));
  return lines.join(`\n${indent}`);
}

export function printItem(value: Data, indent: string, expanded = false): string {
  return `- ${(expanded ? undefined : onOneLine(value)) ?? printBlock(value, `${indent}  `)}`;
}

export function printPair(key: string, value: Data, indent: string): string {
  const line = onOneLine(value);
  return `${printScalar(key, false)}:${line === undefined ? `\n${indent}  ${printBlock(value, `${indent}  `)}` : ` ${line}`}`;
}
