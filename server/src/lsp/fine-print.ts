// Which parts of an audit are for the reader, and which for the machine.
import { claimsOf } from "../audit/claims";
import { memoize } from "../audit/memoize";
import type { Audit, Citation, ReviewMark, Span } from "../audit/model";
import { occurrencesOf } from "../audit/owners";
import type { Checked } from "../rules/rule";

/** Those of held leads too, by where they start. */
export const linksByStart = memoize((audit: Audit): Map<number, Citation> => {
  const items = [
    ...occurrencesOf(audit).map(({ item }) => item),
    ...audit.criteria.flatMap(({ leads }) => leads.flatMap(({ citations }) => citations)),
  ];
  return new Map(
    items.flatMap((item) => (item.type === "citation" && item.form === "link" ? [[item.span.start, item]] : [])),
  );
});

/** Of `[label](address)`. Any other citation is all label. */
export function partsOf(text: string, { form, span, link }: Citation): { label: Span; address?: Span } {
  const close = form === "link" && link ? text.lastIndexOf("](", link.span.start) : -1;
  if (close <= span.start || close >= span.end) return { label: span };
  return {
    label: { start: text.indexOf("[", span.start) + 1, end: close },
    address: { start: close + 1, end: span.end },
  };
}

function fingerprintOf({ text, audit }: Checked, { span, fingerprint }: ReviewMark): Span[] {
  const start = fingerprint ? text.indexOf(fingerprint, span.start) : -1;
  if (!fingerprint || start < 0) return [];
  return audit.format === "markdown"
    ? [{ start: text.lastIndexOf("<!--", start), end: text.indexOf("-->", start) + "-->".length }]
    : [{ start, end: start + fingerprint.length }];
}

export function finePrint(checked: Checked): Span[] {
  const { audit, text } = checked;
  return [
    ...[...linksByStart(audit).values()].flatMap((citation) => partsOf(text, citation).address ?? []),
    ...claimsOf(audit).flatMap(({ mark }) => (mark ? fingerprintOf(checked, mark) : [])),
  ];
}
