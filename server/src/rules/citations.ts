import { draftOf } from "../audit/drafts";
import type { Change, CitationDraft } from "../audit/editor";
import type { Audit, Citation, Place } from "../audit/model";
import { linkerOf, type Owner, occurrencesOf } from "../audit/owners";
import { type Code, type Fix, type Problem, problem } from "../audit/problem";
import { replace } from "../audit/text";
import { clip, isFullSha, pinOf, printLines, printPlace, shortSha } from "../audit/values";
import type { CitationVerdict } from "../evidence/citations";
import { isIntact } from "../evidence/follow";
import { pickQuote } from "../evidence/quote";
import type { SourceText } from "../evidence/source-text";
import { describeNoText } from "../evidence/wording";
import { isMentionable } from "../formats/references";
import type { Checked } from "./rule";

function rewrite(audit: Audit, citation: Citation, changes: Partial<CitationDraft>): Change {
  return ({ editor }) =>
    editor.rewriteCitation(citation, { ...(draftOf(audit, citation) as CitationDraft), continues: true, ...changes });
}

/** Points a citation at lines of the pin, with a quote that they hold. */
function pointAtPin(audit: Audit, citation: Citation, place: Place, file: SourceText | undefined): Change {
  const quote = citation.quote?.value;
  const newQuote = quote && !file?.holds(place, quote) ? (pickQuote(file?.slice(place) ?? []) ?? "") : undefined;
  return rewrite(audit, citation, {
    place,
    commit: pinOf(audit) ?? "",
    awaitsReview: false,
    quote: newQuote,
    continues: false,
  });
}

/** For a reference that is typed or pasted, where the audit's format and host have something better. */
export function linkFix(audit: Audit, citation: Citation, { place }: CitationVerdict): Fix | undefined {
  const { form, kind } = citation;
  if (audit.format !== "markdown" || form === "link") return undefined;
  const linkable = linkerOf(audit).link("", place) !== undefined;
  if (!linkable && (kind === "mention" || form === "code")) return undefined;
  return { title: "Turn into a citation", change: rewrite(audit, citation, { place, asLink: true }) };
}

function removal(citation: Citation, owner: Owner | undefined): Fix {
  if (owner)
    return { title: "Remove this citation", change: ({ editor }) => editor.removeEvidence(owner.node, citation) };
  return {
    title: "Remove the line numbers from this mention",
    change: () => [replace(citation.span, citation.place.path)],
  };
}

function nearby(from: Place, to: Place): string {
  return from.path === to.path ? `${to.start === to.end ? "line" : "lines"} ${printLines(to)}` : printPlace(to);
}

function candidatesOf({ candidates = [] }: CitationVerdict): Problem["related"] {
  return candidates.map((place) => ({ place, message: "The same text stands here" }));
}

function awaitingReview(
  audit: Audit,
  citation: Citation,
  verdict: CitationVerdict,
  owner: Owner | undefined,
): Problem | undefined {
  const { awaiting, place } = verdict;
  if (!awaiting) return undefined;
  const pin = shortSha(audit.commit?.value ?? "");
  const { atPin, commit, pinnedFiles } = awaiting;
  const remove = removal(citation, owner);
  const isMissing = !verdict.source && verdict.faultIsUnconfirmed && isFullSha(commit);
  const advice = isMissing ? ` To compare the two, get that commit with: git fetch origin ${commit}` : "";
  if (!atPin && citation.link && !verdict.source) {
    const mend = { title: "Mend the link from its label", change: pointAtPin(audit, citation, place, undefined) };
    const what = isFullSha(commit) ? `commit ${shortSha(commit)}` : `"${clip(commit, 50)}"`;
    return problem(
      "citation-link",
      citation.span,
      `The link goes to ${what}, but the audit is pinned to ${pin}.${advice}`,
      {
        fixes: [mend, remove],
      },
    );
  }

  const offers = [atPin?.location ?? [], atPin?.candidates ?? []]
    .flat()
    .filter((each) => citation.kind === "evidence" || citation.link || isMentionable(each.path));
  const accept = offers.map(
    (each): Fix => ({
      title: `Accept ${nearby(place, each)} at the pin`,
      change: pointAtPin(audit, citation, each, pinnedFiles?.get(each.path)),
    }),
  );
  const state = !atPin
    ? "cannot be read there"
    : isIntact(atPin)
      ? "is unchanged at the pin"
      : atPin.now === "gone"
        ? "is gone at the pin"
        : "has changed at the pin";
  const show: Fix[] = verdict.source ? [{ title: "Show what changed", action: "showChanges", at: citation.span }] : [];
  return problem(
    "citation-awaiting-review",
    citation.span,
    `${printPlace(place)} still points at commit ${shortSha(commit)}, not the pin ${pin}, and ${state}. Review it, then accept new lines or remove it.${advice}`,
    {
      fixes: [...show, ...accept, remove],
    },
  );
}

function* atPin(
  audit: Audit,
  citation: Citation,
  verdict: CitationVerdict,
  owner: Owner | undefined,
): Iterable<Problem> {
  const { fault, linkFault, place } = verdict;
  const review = awaitingReview(audit, citation, verdict, owner);
  if (review) yield review;
  if (linkFault && review?.code !== "citation-link") {
    yield problem("citation-link", citation.span, `${linkFault}.`, {
      fixes: [{ title: "Mend the link from its label", change: rewrite(audit, citation, {}) }],
    });
  }
  if (!fault || (verdict.faultIsUnconfirmed && review)) return;
  const code: Code = verdict.faultIsUnconfirmed ? "citation-unconfirmed" : `citation-${fault.about}`;
  const keySpan = { file: citation.pathSpan, range: citation.linesSpan, quote: citation.quote?.span }[fault.about];
  const moves = verdict.faultIsUnconfirmed ? [] : (fault.suggestions ?? []);
  const fixes = moves.map(
    (each): Fix => ({
      title: `Cite ${nearby(place, each)}, where the quote is`,
      change: rewrite(audit, citation, { place: each }),
    }),
  );
  yield problem(code, (citation.form === "keys" && keySpan) || citation.span, fault.message, {
    fixes: [...fixes, removal(citation, owner)],
  });
}

function drift(citation: Citation, verdict: CitationVerdict): Problem | undefined {
  const { now, place, location, candidates = [] } = verdict;
  const { span } = citation;
  const repin: Fix = { title: "Re-pin to HEAD…", action: "repin", at: span };
  const fixes: Fix[] = [{ title: "Show what changed", action: "showChanges", at: span }, repin];
  const here = (message: string): Problem["related"] => (location ? [{ place: location, message }] : []);
  if (verdict.isLeftOut)
    return problem("citation-unconfirmed", span, `${place.path} ${describeNoText("sparse")}, so it may have changed.`);
  if (now === "moved" && location) {
    return problem(
      "citation-moved",
      span,
      `${printPlace(place)} has moved to ${nearby(place, location)}; its text is the same.`,
      { fixes: [repin], related: here("It is here now") },
    );
  }
  if (now === "changed" && location) {
    return problem(
      "citation-changed",
      span,
      `${printPlace(place)} was edited since the pin (now near ${nearby(place, location)}). Check that it still supports this.`,
      { fixes, related: here("The nearest lines") },
    );
  }
  if (now !== "gone") return undefined;
  const why =
    candidates.length > 0
      ? `is no longer in its place, and nothing tells whether it is now at ${candidates.map(printPlace).join(" or ")}`
      : verdict.path
        ? "was deleted since the pin"
        : "is gone with its file";
  return problem("citation-gone", span, `${printPlace(place)} ${why}. Check that the claim still holds.`, {
    fixes,
    related: candidatesOf(verdict),
  });
}

export function* checkCitations({ audit, verdicts }: Checked): Iterable<Problem> {
  for (const { item, owner } of occurrencesOf(audit)) {
    const verdict = item.type === "citation" && verdicts.citations.get(item);
    if (!verdict) continue;
    for (const found of atPin(audit, item, verdict, owner)) {
      // Evidence that a re-pin held back is an error wherever it stands: only a person may clear it.
      const isLenient = item.kind === "mention" && !isFullSha(verdict.awaiting?.commit ?? "");
      yield isLenient ? { ...found, severity: "warning" } : found;
    }
    const drifted = verdict.awaiting ? undefined : drift(item, verdict);
    if (drifted) yield drifted;
    const fix =
      item.kind === "evidence" && (item.form === "bare" || item.form === "url") && linkFix(audit, item, verdict);
    if (fix)
      yield problem(
        "citation-unlinked",
        item.span,
        `This ${item.form === "url" ? "permalink has no label" : "reference is plain text"}. Turn it into a citation.`,
        { fixes: [fix] },
      );
  }
}
