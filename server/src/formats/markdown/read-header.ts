// The lines under the title: `**Repo:** … · **Commit:** … · **Reviewed:** …` and the four after it.
import { rubric } from "../../../../rubric";
import type { Claim, Span } from "../../audit/model";
import { anyOf } from "../../audit/regexp";
import { groupSpan, trim } from "../../audit/text";
import { keyword } from "../../audit/values";
import { IN_PARENTHESES, withoutAsides, wordsPattern } from "./parts";
import { BOLD, FOOTNOTE, FOOTNOTES, REST_OF_LABEL } from "./patterns";
import { readCode, readProse } from "./prose";
import type { Reader } from "./reader";
import { type Inline, matchesOutsideCode } from "./syntax";

const BOLD_LABEL = String.raw`(?<![\\\w])${BOLD}${REST_OF_LABEL}`;
/** `Label:` or `*Label:*`, where it starts both a line and a sentence. */
const PLAIN_LABEL = String.raw`(?<=[.!?] {0,9}\n)[*_]?[A-Z][a-z]+(?: [a-z]+){0,2}[*_]?:[*_]?(?=\s)`;
const LABEL = new RegExp(anyOf(BOLD_LABEL, PLAIN_LABEL), "dg");
/** What separates a field from the next label. */
const JOINT = /(?:(?<!\S)[·•|-]|·|\\|<br\/?>)$/;

const MARKDOWN_LINK = String.raw`\[([^\]]*)\]\(([^\s)]*)\)`;
const WORD = String.raw`[\x60<]?((?:(?!${FOOTNOTE})[^\s\x60>])*)[\x60>]?`;
/** Parentheses that pair up, or else all that lies between the first and the last. */
const QUALIFIER = String.raw`\s+\((${IN_PARENTHESES}(?=\)(?![^(]*\)))|.*)\)`;
/** A link or a word, then perhaps a subpath or version in parentheses. */
const WORD_AND_QUALIFIER = new RegExp(`^${anyOf(MARKDOWN_LINK, WORD)}${FOOTNOTES}(?:${QUALIFIER})?`, "ds");

const DATE = /^\d{4}-\d\d-\d\d(?![\w-])/d;
const CATEGORIES = Object.entries(rubric.categories).map(([id, printed]) => ({
  id,
  pattern: new RegExp(`^${anyOf(wordsPattern(printed), wordsPattern(id))}`, "di"),
}));
const CAPABILITY_STATE = String.raw`(yes|no|opt[\s_-]in|\?)(?![\w-])`;
const CAPABILITIES = rubric.capabilities.map((name) => ({
  name,
  pattern: new RegExp(String.raw`^${name.replaceAll("_", String.raw`[\s_-]+`)}[\s:]+${CAPABILITY_STATE}`, "di"),
}));

function wordAndQualifier(reader: Reader, span: Span): [Claim, Claim | undefined] {
  const match = reader.match(WORD_AND_QUALIFIER, span);
  if (!match) return [{ value: "", span }, undefined];
  const [, label, address, word = "", qualifier] = match.groups;
  const value = { value: address ?? word, span: match.span(address === undefined ? 3 : 2) };
  if (label && !value.value.toLowerCase().includes(readCode(label).toLowerCase())) reader.remark(match.span(1));
  const opening = {
    start: span.start,
    end: value.span.end + (/[)>`]/.test(reader.text.charAt(value.span.end)) ? 1 : 0),
  };
  const inParentheses = qualifier === undefined ? [] : [{ start: match.span(4).start - 1, end: match.end }];
  reader.remarksAround(span, [opening, ...inParentheses]);
  return [value, qualifier === undefined ? undefined : { value: qualifier, span: match.span(4) }];
}

function readRepository(reader: Reader, span: Span): void {
  const [url, subpath] = wordAndQualifier(reader, span);
  reader.audit.repoUrl = { ...url, value: url.value.replace(/\\(?=[_*])/g, "") };
  reader.audit.subpath = subpath && { ...subpath, value: readCode(subpath.value) };
}

function readCommit(reader: Reader, span: Span): void {
  const [commit, version] = wordAndQualifier(reader, span);
  reader.audit.commit = { ...commit, value: commit.value.toLowerCase() };
  reader.audit.version = version && { ...version, value: readProse(version.value) };
}

function readDate(reader: Reader, field: Span): void {
  const span = reader.match(DATE, field)?.span(0) ?? field;
  reader.remarksAround(field, [span]);
  reader.audit.date = { value: reader.source(span), span };
}

function readCategory(reader: Reader, span: Span): void {
  for (const { id, pattern } of CATEGORIES) {
    const name = reader.match(pattern, span)?.span(0);
    if (!name) continue;
    reader.audit.category = { value: id, span: name };
    reader.remarksAround(span, [name]);
    return;
  }
  reader.audit.category = reader.claim(span);
}

function readCapability(reader: Reader, span: Span): void {
  const words = keyword(reader.source(span));
  const known = CAPABILITIES.find(({ name }) => words.startsWith(name));
  const match = known && reader.match(known.pattern, span);
  if (match) reader.remarksAround(span, [match.span(0)]);
  const state = match ? keyword(match.groups[1] ?? "") : known && words.slice(known.name.length).replace(/^[:_]+/, "");
  if (words)
    reader.audit.capabilities.push({
      name: known?.name ?? words,
      state: state === "?" ? undefined : state,
      span: match?.span(0) ?? span,
    });
}

function readSurface(reader: Reader, span: Span): void {
  for (const item of withoutAsides(reader.source(span)).matchAll(/[^·,;|•]+/dg))
    readCapability(reader, trim(reader.text, groupSpan(item, 0, span.start)));
}

type FieldReader = (reader: Reader, span: Span) => void;

function prose(key: "description" | "configuration"): FieldReader {
  return (reader, span) => {
    reader.audit[key] = reader.claim(span);
  };
}

/** A label may hold a remark in parentheses or a footnote after its words. */
const FIELDS = (
  [
    ["repo(?:sitory)?", readRepository],
    ["commit", readCommit],
    ["reviewed", readDate],
    [String.raw`what\s+it\s+is`, prose("description")],
    ["category", readCategory],
    [String.raw`scored\s+configuration`, prose("configuration")],
    [String.raw`agent\s+surface(?:\s+\(default\))?`, readSurface],
  ] satisfies [string, FieldReader][]
).map(([words, read]) => ({ read, pattern: new RegExp(String.raw`^(${words})(?:\s+\(.*\))?${FOOTNOTES}$`, "dis") }));

/** False if the paragraph has none of the header's labels. A label of the author's own, or a repeated one, is an extra. */
export function readHeader(reader: Reader, paragraph: Inline): boolean {
  const labels = matchesOutsideCode(reader.text, paragraph, paragraph, LABEL).map((match) => {
    const words = groupSpan(match, 1, paragraph.start);
    const field = FIELDS.find(({ pattern }) => pattern.test(reader.source(words)));
    return { ...groupSpan(match, 0, paragraph.start), words, field };
  });
  if (!labels.some(({ field }) => field)) return false;

  const upTo = (start: number, next: Span | undefined): Span => {
    const span = trim(reader.text, { start, end: next?.start ?? paragraph.end });
    const joint = next && JOINT.exec(reader.text.slice(Math.max(span.start, span.end - 6), span.end));
    return trim(reader.text, { start: span.start, end: span.end - (joint?.[0].length ?? 0) });
  };
  reader.remark(upTo(paragraph.start, labels[0]));
  labels.forEach(({ start, end, words, field }, index) => {
    const name = field && !reader.headerFields.has(field) && reader.match(field.pattern, words);
    if (!name) {
      reader.remark(upTo(start, labels[index + 1]));
      return;
    }
    reader.headerFields.add(field);
    reader.remarksAround(words, [name.span(1)]);
    field.read(reader, upTo(end, labels[index + 1]));
  });
  return true;
}
