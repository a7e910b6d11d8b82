import { draftOf } from "../audit/drafts";
import type { Change, CitationDraft } from "../audit/editor";
import type { Audit, Citation } from "../audit/model";
import { linkerOf, type Occurrence, occurrencesOf } from "../audit/owners";
import { type Code, type Fix, type Problem, problem } from "../audit/problem";
import { clip, isFullSha, printLines, printPlace, shortSha } from "../audit/values";
import type { LinkRepair } from "../evidence/citation-link";
import type { CitationVerdict } from "../evidence/citations";
import type { Reason } from "../evidence/context/site";
import type { Fault } from "../evidence/inspect";
import { isSameCode, type Located } from "../evidence/locate";
import { pickQuote } from "../evidence/quote";
import { driftOf, statusOf } from "../evidence/status";
import { describeNoText } from "../evidence/wording";
import { acceptFixes, nearby, removal } from "./acceptance";
import { citedDiff } from "./reasons";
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

const MOST_REASONS_SAID = 3;

function sentences(reasons: Reason[]): string {
  const more = reasons.length > MOST_REASONS_SAID ? [`And ${reasons.length - MOST_REASONS_SAID} more`] : [];
  return [...reasons.slice(0, MOST_REASONS_SAID).map(({ message }) => message), ...more]
    .map((each) => ` ${each}.`)
    .join("");
}

function causesOf({
  reasons,
  candidates = [],
}: Pick<Located, "reasons" | "candidates">): NonNullable<Problem["related"]> {
  return [
    ...reasons.map(({ message, path, line }) => ({ place: { path, start: line, end: line }, message })),
    ...candidates.map((place) => ({ place, message: "The same text is here" })),
  ];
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
  if (citation.link && !source && verdict.faultIsUnconfirmed && !isMissing) {
    const what = isFullSha(commit) ? `commit ${shortSha(commit)}` : `"${clip(commit, 50)}"`;
    return linkProblem(
      audit,
      occurrence,
      verdict,
      `The link goes to ${what}, but the audit is pinned to ${pin}.${advice}`,
    );
  }
  const atPin = verdict.awaiting?.atPin;
  const state =
    !atPin || !source
      ? "cannot be read there"
      : isSameCode(atPin)
        ? `is the same code at the pin${atPin.reasons.length > 0 ? ", in another context" : ""}`
        : atPin.now === "gone"
          ? "is gone at the pin"
          : "has changed at the pin";
  const show: Fix[] = source ? [{ title: "Show what changed", action: "showChanges", at: citation.span }] : [];
  return problem(
    "citation-awaiting-review",
    citation.span,
    `${printPlace(place)} still points at commit ${shortSha(commit)}, not the pin ${pin}, and ${state}.${sentences(atPin?.reasons ?? [])} Review it, then accept new lines or remove it.${advice}`,
    {
      fixes: [...show, ...acceptFixes(checked, occurrence), removal(occurrence)],
      diff: citedDiff(checked.verdicts, citation),
      // These are lines of the pin, which the working tree may no longer have.
      related: atPin && !checked.verdicts.head ? causesOf(atPin) : undefined,
    },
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

function drift({ verdicts }: Checked, citation: Citation, verdict: CitationVerdict): Problem | undefined {
  const { now, place, location, reasons, candidates = [] } = verdict;
  const { span } = citation;
  const name = printPlace(place);
  if (verdict.isLeftOut)
    return problem("citation-unconfirmed", span, `${place.path} ${describeNoText("sparse")}, so it may have changed.`);
  const repin: Fix = { title: "Re-pin to HEAD…", action: "repin", at: span };
  const there = location ? nearby(place, location) : "";
  const here = (message: string): NonNullable<Problem["related"]> => (location ? [{ place: location, message }] : []);
  const since = driftOf(verdict);
  if (since.kind === "verified" && since.movedTo) {
    const more = { fixes: [repin], related: here("It is here now") };
    return now === "reformatted"
      ? problem("citation-reformatted", span, `${name} was reformatted, and is the same code at ${there}.`, more)
      : problem("citation-moved", span, `${name} has moved to ${there}; its text is the same.`, more);
  }
  if (since.kind !== "stale") return undefined;
  const fixes: Fix[] = [{ title: "Show what changed", action: "showChanges", at: span }, repin];
  const said = sentences(reasons);
  const related = causesOf(verdict);
  if (since.because === "undermined")
    return problem(
      "citation-undermined",
      span,
      `${name} is the same code, in another context.${said} Check that it still supports this.`,
      { fixes, related },
    );
  const diff = citedDiff(verdicts, citation);
  if (since.because === "changed") {
    const message = `${name} was edited since the pin (now ${there}).${said} Check that it still supports this.`;
    return problem("citation-changed", span, message, {
      fixes,
      related: [...related, ...here("The nearest lines")],
      diff,
    });
  }
  const why =
    candidates.length > 0
      ? `is no longer in its place, and nothing shows whether it is now at ${candidates.map(printPlace).join(" or ")}`
      : verdict.path
        ? "was deleted or rewritten since the pin"
        : "is gone with its file";
  return problem("citation-gone", span, `${name} ${why}.${said} Check that the claim still holds.`, {
    fixes,
    related,
    diff,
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
    const drifted =
      verdict.awaiting || statusOf(verdicts, item).kind === "confirmed" ? undefined : drift(checked, item, verdict);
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
