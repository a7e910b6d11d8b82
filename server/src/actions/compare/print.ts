// A comparison in words, for a terminal, a pull request and the editor.
import { printGain } from "../../../../rubric/print";
import type { Reading } from "../../audit/editor";
import { printTotal } from "../../audit/score";
import { clip, shortSha } from "../../audit/values";
import { inert } from "../../formats/markdown/inert";
import type { AuditChange } from "./change";

const LONGEST_TEXT = 400;

export interface Comparison {
  old: Reading & { name: string };
  fresh: Reading & { name: string };
  changes: AuditChange[];
}

export function describeChange({ kind, from, to }: AuditChange): string {
  const show = (text: string): string =>
    kind === "claim" ? `"${clip(text, LONGEST_TEXT)}"` : clip(text, LONGEST_TEXT);
  if (from === null) return `${kind} added: ${show(to ?? "")}`;
  if (to === null) return `${kind} removed: ${show(from)}`;
  return from === to ? `${kind} renewed: ${show(to)}` : `${kind}: ${show(from)} → ${show(to)}`;
}

export function describeEffect({ kind, effect }: AuditChange): string {
  return ["level", "cap", "absence", "alt"].includes(kind) ? printGain(effect) : "";
}

export function describeVersion({ name, audit, score }: Comparison["old"]): string {
  return `${name}: ${printTotal(score)} at ${shortSha(clip(audit.commit?.value ?? "no commit", 70))}`;
}

export function changesAsMarkdown(changes: AuditChange[]): string {
  const rows = changes.map(
    (each) => `| ${inert(each.target)} | ${inert(describeChange(each))} | ${describeEffect(each)} |`,
  );
  return ["| Claim | Change | Score |", "|---|---|--:|", ...rows].join("\n");
}

export function comparisonAsMarkdown({ old, fresh, changes }: Comparison): string {
  const versions = `- Old: ${inert(describeVersion(old))}\n- New: ${inert(describeVersion(fresh))}`;
  return `### Audits compared\n\n${versions}\n\n${changes.length > 0 ? changesAsMarkdown(changes) : "No differences."}\n`;
}
