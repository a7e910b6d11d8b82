import * as z from "zod";
import { parameterIds } from "../../../../rubric";
import type { Slot } from "../../audit/slot";
import { lineStart } from "../../audit/text";
import * as schema from "./schema";

const REACH = 20_000;
const EVIDENCE = [schema.citation, schema.search];

const SHAPES_UNDER: Record<string, schema.Shape[]> = {
  "": [schema.scorecard],
  capability_profile: [schema.capabilities],
  criteria: [schema.criterion],
  parameters: [schema.parameters],
  ...Object.fromEntries(parameterIds.map((id) => [id, [schema.rating]])),
  evidence: EVIDENCE,
  absence_evidence: EVIDENCE,
  review: [schema.mark],
  new_leads: [schema.heldLeads],
  at: [schema.citation],
  caps: [schema.cap],
  alt: [schema.alt],
  critical_findings: [schema.criticalFinding],
  rule_of_two: [schema.ruleOfTwo],
  fixes: [schema.fix],
  reaudit_log: [schema.logEntry],
  safe_setup: [schema.safeSetup],
  steps: [schema.setupStep],
};

/** The key of the innermost bracket that is still open. */
function flowParent(line: string): string | undefined {
  const open: (string | undefined)[] = [];
  for (const [token, key] of line.matchAll(/"?(\w+)"?: *[[{]|"(?:\\.|[^"\\])*"|[[\]{}]/g)) {
    if (/[[{]$/.test(token)) open.push(key);
    else if (/^[\]}]$/.test(token)) open.pop();
  }
  return open.findLast(Boolean);
}

/** The key of the nearest line above that is indented less. */
function blockParent(above: string[], line: string): string {
  const depth = (text: string): number => /^[ -]*/.exec(text)?.[0].length ?? 0;
  let within = depth(line);
  for (const each of above.toReversed()) {
    if (/^\s*(#|$)/.test(each) || depth(each) >= within) continue;
    const key = /^[ -]*"?(\w+)"?:/.exec(each)?.[1];
    if (key) return key;
    within = depth(each);
  }
  return "";
}

function choicesOf(field: z.ZodType): string[] {
  const { enum: choices, anyOf, type } = z.toJSONSchema(field);
  const all =
    choices ??
    anyOf?.flatMap((each) => each.enum ?? (each.type === "boolean" ? ["true", "false"] : [])) ??
    ([type].flat().includes("boolean") ? ["true", "false"] : []);
  return all.filter((each) => typeof each === "string");
}

/** By indentation and the text before the cursor, since a half-typed line does not parse. */
export function scorecardSlot(text: string, offset: number): Slot | undefined {
  const start = lineStart(text, offset);
  const line = text.slice(Math.max(start, offset - REACH), offset);
  const parent =
    flowParent(line) ??
    blockParent(
      text
        .slice(Math.max(0, start - REACH), start)
        .split("\n")
        .slice(start > REACH ? 1 : 0),
      line,
    );
  const shapes = Object.hasOwn(SHAPES_UNDER, parent) ? (SHAPES_UNDER[parent] ?? []) : [];
  const fields = shapes.flatMap((shape) => Object.entries<z.ZodType>(shape.shape));
  const wordStart = (word = ""): number => offset - word.length;
  if (parent === "owasp") return { kind: "owasp", start: wordStart(/\w*$/.exec(line.slice(-20))?.[0]) };

  const [, key, value] = /(?:^[ -]*|[{,] *)"?(\w+)"?: +["']?([^\s"',]*)$/.exec(line) ?? [];
  if (key) {
    const at = { start: wordStart(value) };
    if (key.endsWith("level"))
      return { kind: "level", parameter: key === "level" ? parent : undefined, prefix: "", ...at };
    if (key === "file" || key === "scope" || key === "subpath") return { kind: "path", ...at };
    if (key === "id" && parent === "caps") return { kind: "cap", ...at };
    const field = fields.find(([name]) => name === key)?.[1];
    return field && { kind: "words", words: choicesOf(field).map((choice) => ({ text: choice })), ...at };
  }
  const typedKey = /(?:^[ -]*|\{ *|\{.*, *)"?(\w*)$/.exec(line.slice(-2000));
  const words = [...new Map(fields)].map(([name, field]) => ({
    text: name,
    isKey: true,
    detail: field.description ?? (field as z.ZodOptional<z.ZodType>).unwrap?.().description,
  }));
  return typedKey ? { kind: "words", words, start: wordStart(typedKey[1]) } : undefined;
}
