import type { Code, Problem } from "../audit/problem";
import { checkCaps } from "./caps";
import { checkCitations } from "./citations";
import { checkCriteria } from "./criteria";
import { checkFigures } from "./figures";
import { checkGaps } from "./gaps";
import { checkHeader } from "./header";
import { checkLeads } from "./leads";
import { checkMarks } from "./marks";
import { checkMentions } from "./mentions";
import { checkPin } from "./pin";
import { checkPlaceholders } from "./placeholders";
import { checkQuotes } from "./quotes";
import { checkRatings } from "./ratings";
import type { Checked, Rule } from "./rule";
import { checkSearches } from "./searches";
import { checkSections } from "./sections";
import { checkUnfinished } from "./unfinished";

const RULES: Rule[] = [
  checkUnfinished,
  checkHeader,
  checkCriteria,
  checkRatings,
  checkCaps,
  checkGaps,
  checkSections,
  checkPlaceholders,
  checkQuotes,
  checkFigures,
  checkPin,
  checkCitations,
  checkMentions,
  checkSearches,
  checkMarks,
  checkLeads,
];

/** What an audit that is still being rated has simply not reached yet. */
const NOT_YET: Code[] = ["field-missing", "summary-missing", "limitation-missing", "placeholder-left"];

/** What the working tree says of evidence that could not be checked at the pin. */
const DOUBTS: Code[] = ["citation-unconfirmed", "search-failed", "search-changed"];

/** A plain folder with none of the cited files is not the audited code, and has nothing to say of it. */
function isFarFromItsCode({ verdicts: { unavailable, citations } }: Checked): boolean {
  const all = unavailable?.reason === "no-repository" ? [...citations.values()] : [];
  return new Set(all.map(({ place }) => place.path)).size > 1 && all.every(({ fault }) => fault?.about === "file");
}

/** In file order. */
export function findProblems(checked: Checked): Problem[] {
  const { problems, audit } = checked;
  const isUnread =
    audit.criteria.length === 0 && problems.some(({ code }) => code === "limit-exceeded" || code === "syntax-error");
  const all = isUnread ? problems : [...problems, ...RULES.flatMap((rule) => [...rule(checked)])];
  const isUnfinished = all.some(({ code }) => code === "audit-unfinished");
  const leftOut = [...(isUnfinished ? NOT_YET : []), ...(isFarFromItsCode(checked) ? DOUBTS : [])];
  // A YAML alias gives the same problem at the same place twice.
  const distinct = new Map(all.map((each) => [`${each.span.start} ${each.code} ${each.message}`, each]));
  return [...distinct.values()]
    .filter(({ code }) => !leftOut.includes(code))
    .sort((a, b) => a.span.start - b.span.start);
}
