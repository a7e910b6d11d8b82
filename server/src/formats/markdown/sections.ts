// Adds to a report's sections, and adds the section itself where it is missing.
import type { Edit } from "../../audit/editor";
import { insert, lineEnd, lineStart, replace } from "../../audit/text";
import { isBlank } from "../../audit/values";
import type { Report, SectionName } from "./layout";
import { SECTION_TITLES } from "./print";

export function addSection(
  { text, layout }: Report,
  name: SectionName,
  body: string,
  title = SECTION_TITLES[name],
): Edit {
  const order = Object.keys(SECTION_TITLES) as SectionName[];
  const next = order
    .slice(order.indexOf(name) + 1)
    .map((each) => layout.sections[each])
    .find(Boolean);
  const section = `## ${title}\n${body}`;
  return next
    ? insert(lineStart(text, next.heading.start), `${section}\n\n`)
    : insert(text.trimEnd().length, `\n\n${section}`);
}

export function addListItem(report: Report, name: SectionName, item: string): Edit {
  const { text, layout } = report;
  const section = layout.sections[name];
  const last = section?.lastItem;
  const line = `${/^[-*+]/.exec(last ? text.charAt(last.start) : "")?.[0] ?? layout.bullet} ${item}`;
  if (!section) return addSection(report, name, line);
  if (section.placeholder && section.placeholder.start > (last?.end ?? 0)) return replace(section.placeholder, line);
  if (last)
    return isBlank(text.slice(last.start + 1, last.end))
      ? replace(last, line)
      : insert(lineEnd(text, last.end), `\n${line}`);
  return insert(lineEnd(text, section.end), `\n${line}`);
}
