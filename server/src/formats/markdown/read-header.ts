// The lines under the title: `**Repo:** … · **Commit:** … · **Reviewed:** …` and the four after it.
import { rubric } from "../../../../rubric";
import type { Claim, Span } from "../../audit/model";
import { groupSpan, trim } from "../../audit/text";
import { keyword } from "../../audit/values";
import { readCode, readProse, unwrap } from "./prose";
import type { Reader } from "./reader";

const LABEL =
  /(?<!\\)(?:\*\*|__)(repo(?:sitory)?|commit|reviewed|what\s+it\s+is|category|scored\s+configuration|agent\s+surface(?:\s+\(default\))?)(?::(?:\*\*|__)|(?:\*\*|__):)/dgi;
/** A word, perhaps in code or angle brackets, then perhaps a remark in parentheses. */
const WORD_AND_REMARK = /^[`<]?([^\s`>]*)[`>]?(?:\s+\((.*)\))?$/ds;
const MARKDOWN_LINK = /^\[[^\]]*\]\(([^\s)]*)\)(?:\s+\((.*)\))?$/ds;

function wordAndRemark(reader: Reader, span: Span): [Claim, Claim | undefined] {
  const match = reader.match(MARKDOWN_LINK, span) ?? reader.match(WORD_AND_REMARK, span);
  if (!match) return [{ value: unwrap(reader.source(span)), span }, undefined];
  const [, word = "", remark] = match.groups;
  return [
    { value: word, span: match.span(1) },
    remark === undefined ? undefined : { value: remark, span: match.span(2) },
  ];
}

function readSurface(reader: Reader, span: Span): void {
  for (const part of reader.source(span).matchAll(/[^·,;|•]+/dg)) {
    const partSpan = trim(reader.text, groupSpan(part, 0, span.start));
    const words = keyword(reader.source(partSpan));
    const name = rubric.capabilities.find((each) => words.startsWith(each));
    const state = name && words.slice(name.length).replace(/^[:_]+/, "");
    if (words)
      reader.audit.capabilities.push({ name: name ?? words, state: state === "?" ? undefined : state, span: partSpan });
  }
}

function readField(reader: Reader, label: string, span: Span): void {
  const { audit } = reader;
  if (label.startsWith("repo")) {
    const [url, subpath] = wordAndRemark(reader, span);
    audit.repoUrl = { ...url, value: url.value.replace(/\\(?=[_*])/g, "") };
    audit.subpath = subpath && { ...subpath, value: readCode(subpath.value) };
  } else if (label === "commit") {
    const [commit, version] = wordAndRemark(reader, span);
    audit.commit = { ...commit, value: commit.value.toLowerCase() };
    audit.version = version && { ...version, value: readProse(version.value) };
  } else if (label === "category") {
    const { value } = reader.claim(span);
    const known = Object.entries(rubric.categories).find(([, printed]) => keyword(printed) === keyword(value));
    audit.category = { value: known?.[0] ?? value, span };
  } else if (label === "reviewed") audit.date = { value: reader.source(span), span };
  else if (label === "what_it_is") audit.description = reader.claim(span);
  else if (label === "scored_configuration") audit.configuration = reader.claim(span);
  else readSurface(reader, span);
}

/** False if the paragraph has none of the header's labels. */
export function readHeader(reader: Reader, paragraph: Span): boolean {
  const labels = [...reader.source(paragraph).matchAll(LABEL)];
  labels.forEach((label, index) => {
    const start = groupSpan(label, 0, paragraph.start).end;
    const next = labels[index + 1];
    const span = trim(reader.text, { start, end: next ? paragraph.start + next.index : paragraph.end });
    const joint = /(?:(?<!\S)[·•|-]|·|\\|<br\/?>)$/.exec(
      reader.text.slice(Math.max(span.start, span.end - 6), span.end),
    );
    const end = span.end - (next && joint ? joint[0].length : 0);
    readField(reader, keyword(label[1] ?? ""), trim(reader.text, { start: span.start, end }));
  });
  return labels.length > 0;
}
