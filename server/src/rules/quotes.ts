import { rubric } from "../../../rubric";
import { draftOf } from "../audit/drafts";
import type { CitationDraft } from "../audit/editor";
import type { Audit } from "../audit/model";
import { type Owner, ownersOf } from "../audit/owners";
import { type Fix, type Problem, problem } from "../audit/problem";
import { clip } from "../audit/values";
import { pickQuote } from "../evidence/quote";
import type { Checked } from "./rule";

function needsQuote(audit: Audit, { type, node, rating, mechanism }: Owner): string | undefined {
  if (type === "gap") return "a critical gap";
  const source = type === "step" ? audit.safeSetup?.steps.find((step) => step === node)?.source?.value : undefined;
  if (source && source !== "operator") return `a setup step whose source is ${source}`;
  if (!rating || !mechanism) return undefined;

  if (typeof rating.level === "number" && rating.level >= rubric.rules.quoteFromLevel) return `L${rating.level}`;
  const { optIn } = rubric.rules;
  const other = mechanism.caps.find((cap) => cap.id.value !== optIn.cap);
  if (other) return `a mechanism with the cap ${clip(other.id.value, 30)}`;
  const isOptIn = mechanism.kind === "alt" || mechanism.caps.length > 0;
  return isOptIn && rating.parameter === optIn.default ? `the ${optIn.default} of an opt-in mechanism` : undefined;
}

export function* checkQuotes({ audit, score, verdicts }: Checked): Iterable<Problem> {
  if (audit.format === "markdown") return;
  for (const owner of ownersOf(audit)) {
    const scored = score.criteria
      .find(({ id }) => id === owner.criterion?.id)
      ?.mechanisms.find(({ kind }) => kind === owner.mechanism?.kind);
    const automatic = scored?.caps.find((cap) => cap.automaticAtZero);
    const why = needsQuote(audit, owner) ?? (automatic && `a mechanism with the cap ${automatic.id}`);
    for (const item of why ? owner.node.evidence : []) {
      if (item.type !== "citation" || item.quote) continue;
      const quote = pickQuote(verdicts.citations.get(item)?.source?.file.slice(item.place) ?? []);
      const add: Fix = {
        title: `Quote "${clip(quote ?? "", 40)}"`,
        change: ({ editor }) => editor.rewriteCitation(item, { ...(draftOf(audit, item) as CitationDraft), quote }),
      };
      yield problem(
        "quote-missing",
        item.pathSpan,
        `This citation supports ${why}, so it should have a contains quote from the cited lines.`,
        { fixes: quote ? [add] : [] },
      );
    }
  }
}
