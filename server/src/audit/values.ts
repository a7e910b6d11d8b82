// The small values that every format spells alike.
import { LEVELS, type Level } from "../../../rubric/score";
import type { Audit, Place } from "./model";

export const STATUSES = ["verified", "inferred"] as const;
export const CAPABILITY_STATES = ["yes", "no", "opt_in"] as const;
export const STEP_SOURCES = ["default", "opt_in", "operator"] as const;
export const PLACEHOLDER = "TODO";

export type Status = (typeof STATUSES)[number];

export function isOneOf<T extends string>(choices: readonly T[], value: string | undefined): value is T {
  return choices.includes(value as T);
}

export function isBlank(text: string | undefined): boolean {
  return text === undefined || /^\s*(TODO(:|\.?\s*$)|$)/.test(text);
}

export function parseLevel(text: string): Level | undefined {
  const match = /^(?:L?\s*(\d)(?:\.0)?|SA)$/i.exec(text.trim());
  return match ? (match[1] ? LEVELS[Number(match[1])] : "SA") : undefined;
}

export const LINES = String.raw`L?(\d{1,9})(?: ?[-–] ?L?(\d{1,9}))?`;
const WHOLE_LINES = new RegExp(`^${LINES}$`, "i");

export function parseLines(text: string): Omit<Place, "path"> | undefined {
  const match = WHOLE_LINES.exec(text.trim());
  return match ? { start: Number(match[1]), end: Number(match[2] ?? match[1]) } : undefined;
}

export function printLines({ start, end }: Omit<Place, "path">): string {
  return start === end ? `${start}` : `${start}-${end}`;
}

export function printPlace(place: Place): string {
  return `${place.path}:${printLines(place)}`;
}

export function parsePlace(text: string): Place | undefined {
  const colon = text.lastIndexOf(":");
  const lines = colon > 0 ? parseLines(text.slice(colon + 1)) : undefined;
  return lines && { path: normalizePath(text.slice(0, colon)), ...lines };
}

export function samePlace(a: Place, b: Place): boolean {
  return a.path === b.path && a.start === b.start && a.end === b.end;
}

export function normalizePath(path: string): string {
  return path.replaceAll("\\", "/").replace(/^(\.\/)+/, "");
}

/** The path and each folder above it, shortest first. */
export function pathAndParents(path: string): string[] {
  return path.split("/").map((_, index, parts) => parts.slice(0, index + 1).join("/"));
}

export function leavesRepository(path: string): boolean {
  return /^(\/|[a-z]:\/)|(^|\/)(\.\.|\.git)(\/|$)/i.test(path);
}

export function isFullSha(text: string): boolean {
  return /^([0-9a-f]{40}|[0-9a-f]{64})$/.test(text);
}

export function shortSha(commit: string): string {
  return isFullSha(commit) ? commit.slice(0, 7) : commit;
}

export function pinOf(audit: Audit): string | undefined {
  const commit = audit.commit?.value;
  return commit && isFullSha(commit) ? commit : undefined;
}

/** `Opt-in`, `opt in` and `opt_in` are one word. */
export function keyword(text: string): string {
  return text
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, "_");
}

export function slug(name: string): string {
  return (
    name
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join("-") ?? "audit"
  );
}

export function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function clip(text: string, length = 60): string {
  const line = text
    .slice(0, length * 4)
    .replace(/\s+/g, " ")
    .trim();
  return line.length > length ? `${line.slice(0, length - 1)}…` : line;
}
