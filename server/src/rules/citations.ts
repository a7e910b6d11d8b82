import { draftOf } from "../audit/drafts";
import type { Change, CitationDraft } from "../audit/editor";
import type { Audit, Citation } from "../audit/model";
import { linkerOf, type Occurrence, occurrencesOf } from "../audit/owners";
import { type Code, type Fix, type Problem, problem } from "../audit/problem";
import { clip, isFullSha, printLines, printPlace, shortSha } from "../audit/values";
import type { LinkRepair } from "../evidence/citation-link";
import type { CitationVerdict } from "../evidence/citations";
import { isIntact } from "../evidence/follow";
import type { Fault } from "../evidence/inspect";
import { pickQuote } from "../evidence/quote";
import { statusOf } from "../evidence/status";
import { describeNoText } from "../evidence/wording";
import { acceptFixes, nearby, removal } from "./acceptance";
import type { Checked } from "./rule";

function rewrite(audit: Audit, citation: Citation, changes: Partial<CitationDraft>): Change {
  return ({ editor }) =>
    editor.rewriteCitation(citation, { ...(draftOf(audit, citation) as CitationDraft), continues: true, ...changes });
}

/** For a reference that is typed or pasted, where the audit's format and host have something better. */
export function linkFix(audit: Audit, citation: Citation, { place }: CitationVerdict): Fix | undefined {
  const { form, kind } = citation;
  if (audit.format !== "markdown" || form === "link") return undefined;
  const linkable = linkerOf(audit).link("", place) !== undefined;
  if (!linkable && (kind === "mention" || form === "code")) return undefined;
  return { title: "Turn into a citation", change: rewrite(audit, citation, { place, asLink: true }) };
}

function candidatesOf({ candidates = [] }: CitationVerdict): Problem["related"] {
  return candidates.map((place) => ({ place, message: "The same text is here" }));
}

const REPAIR_TITLES: Record<LinkRepair["keeps"], string> = {
  label: "Mend the link from its label",
  link: "Mend the label from its link",
  code: "Link to the same code at the pin",
};

function linkProblem(
  audit: Audit,
  occurrence: Occurrence<Citation>,
  verdict: CitationVerdict,
  message: string,
): Problem {
  const repairs = (verdict.linkRepairs ?? []).map(
    ({ keeps, place, commit, lines }): Fix => ({
      title: `${REPAIR_TITLES[keeps]}: ${printLines(place)} "${clip(pickQuote(lines) ?? "", 40)}"`,
      change: rewrite(audit, occurrence.item, { place, commit }),
    }),
  );
  return problem("citation-link", occurrence.item.span, message, { fixes: [...repairs, removal(occurrence)] });
}

function held(checked: Checked, occurrence: Occurrence<Citation>, verdict: CitationVerdict, commit: string): Problem {
  const { audit } = checked;
  const { item: citation } = occurrence;
  const { place, source } = verdict;
  const pin = shortSha(audit.commit?.value ?? "");
  const isMissing = !source && verdict.faultIsUnconfirmed && isFullSha(commit);
  const advice = isMissing ? ` To compare the two, get that commit with: git fetch origin ${commit}` : "";
  if (citation.link && !source && verdict.faultIsUnconfirmed) {
    const what = isFullSha(commit) ? `commit ${shortSha(commit)}` : `"${clip(commit, 50)}"`;
    return linkProblem(
      audit,
      occurrence,
      verdict,
      `The link goes to ${what}, but the audit is pinned to ${pin}.${advice}`,
    );
  }
  const atPin = verdict.awaiting?.atPin;
  const state = !atPin
    ? "cannot be read there"
    : isIntact(atPin)
      ? "is unchanged at the pin"
      : atPin.now === "gone"
        ? "is gone at the pin"
        : "has changed at the pin";
  const show: Fix[] = source ? [{ title: "Show what changed", action: "showChanges", at: citation.span }] : [];
  return problem(
    "citation-awaiting-review",
    citation.span,
    `${printPlace(place)} still points at commit ${shortSha(commit)}, not the pin ${pin}, and ${state}. Review it, then accept new lines or remove it.${advice}`,
    { fixes: [...show, ...acceptFixes(checked, citation), removal(occurrence)] },
  );
}

function faulty(audit: Audit, occurrence: Occurrence<Citation>, verdict: CitationVerdict, fault: Fault): Problem {
  const { item: citation } = occurrence;
  const code: Code = verdict.faultIsUnconfirmed ? "citation-unconfirmed" : `citation-${fault.about}`;
  const keySpan = { file: citation.pathSpan, range: citation.linesSpan, quote: citation.quote?.span }[fault.about];
  const moves = (verdict.faultIsUnconfirmed ? [] : (fault.suggestions ?? [])).map(
    (place): Fix => ({
      title: `Cite ${nearby(verdict.place, place)}, where the ${fault.about === "file" ? "link leads" : "quote is"}`,
      change: rewrite(audit, citation, { place }),
    }),
  );
  return problem(code, (citation.form === "keys" && keySpan) || citation.span, fault.message, {
    fixes: [...moves, removal(occurrence)],
  });
}

function* atPin(checked: Checked, occurrence: Occurrence<Citation>, verdict: CitationVerdict): Iterable<Problem> {
  const { audit, verdicts } = checked;
  const { fault, linkFault, place } = verdict;
  const { item: citation } = occurrence;
  const status = statusOf(verdicts, citation);
  // A link into another project names that project's commit, which no fetch would bring.
  const isHeld = status.kind === "held" && (verdict.source !== undefined || !linkFault);
  if (isHeld) yield held(checked, occurrence, verdict, status.commit);
  if (linkFault) yield linkProblem(audit, occurrence, verdict, `${linkFault}.`);
  if (fault && !(verdict.faultIsUnconfirmed && status.kind === "held")) yield faulty(audit, occurrence, verdict, fault);
  if (verdict.source?.file.isBlank(place)) {
    const message = `${printPlace(place)} is blank, so it shows nothing. Cite the lines that hold the code.`;
    yield problem("citation-blank", citation.span, message, { fixes: [removal(occurrence)] });
  }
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

export function* checkCitations(checked: Checked): Iterable<Problem> {
  const { audit, verdicts } = checked;
  for (const { item, owner } of occurrencesOf(audit)) {
    const verdict = item.type === "citation" && verdicts.citations.get(item);
    if (!verdict) continue;
    for (const found of atPin(checked, { item, owner }, verdict)) {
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
