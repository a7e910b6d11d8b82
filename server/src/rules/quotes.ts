import { rubric } from "../../../rubric";
import { draftOf } from "../audit/drafts";
import type { CitationDraft } from "../audit/editor";
import type { Audit, Citation } from "../audit/model";
import { type Owner, ownersOf } from "../audit/owners";
import { type Fix, type Problem, problem } from "../audit/problem";
import { clip } from "../audit/values";
import { pickQuote } from "../evidence/quote";
import { sourceOf } from "../formats/scorecard/data";
import type { Checked } from "./rule";

function needsQuote(audit: Audit, { type, node, rating, mechanism }: Owner): string | undefined {
  if (type === "gap") return "a critical gap";
  const step = audit.safeSetup?.steps.find((each) => each === node);
  const source = step && sourceOf(step);
  if (source && source !== "operator") return `a setup step whose source is ${source}`;
  if (!rating || !mechanism) return undefined;

  if (typeof rating.level === "number" && rating.level >= rubric.rules.quoteFromLevel) return `L${rating.level}`;
  const { optIn } = rubric.rules;
  const other = mechanism.caps.find((cap) => cap.id.value !== optIn.cap);
  if (other) return `a mechanism with the cap ${clip(other.id.value, 30)}`;
  const isOptIn = mechanism.kind === "alt" || mechanism.caps.length > 0;
  return isOptIn && rating.parameter === optIn.default ? `the ${optIn.default} of an opt-in mechanism` : undefined;
}

export interface Unquoted {
  citation: Citation;
  /** What it supports that calls for a quote. */
  supports: string;
  /** One from the cited lines, where they could be read. */
  quote?: string;
}

/** The citations that need a quote in a scorecard, and have none. */
export function citationsLackingQuotes({ audit, score, verdicts }: Checked): Unquoted[] {
  return ownersOf(audit).flatMap((owner) => {
    const scored = score.criteria
      .find(({ id }) => id === owner.criterion?.id)
      ?.mechanisms.find(({ kind }) => kind === owner.mechanism?.kind);
    const automatic = scored?.caps.find((cap) => cap.automaticAtZero);
    const supports = needsQuote(audit, owner) ?? (automatic && `a mechanism with the cap ${automatic.id}`);
    return owner.node.evidence.flatMap((citation) => {
      if (!supports || citation.type !== "citation" || citation.quote) return [];
      const lines = verdicts.citations.get(citation)?.source?.file.slice(citation.place);
      return { citation, supports, quote: pickQuote(lines ?? []) };
    });
  });
}

export function* checkQuotes(checked: Checked): Iterable<Problem> {
  const { audit } = checked;
  if (audit.format === "markdown") return;
  for (const { citation, supports, quote } of citationsLackingQuotes(checked)) {
    const add: Fix = {
      title: `Quote "${clip(quote ?? "", 40)}"`,
      change: ({ editor }) =>
        editor.rewriteCitation(citation, { ...(draftOf(audit, citation) as CitationDraft), quote }),
    };
    yield problem(
      "quote-missing",
      citation.pathSpan,
      `This citation supports ${supports}, so it should have a contains quote from the cited lines.`,
      { fixes: quote ? [add] : [] },
    );
  }
}
