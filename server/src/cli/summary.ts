// A short summary in Markdown, for a job's page or a comment.
import { changesAsMarkdown } from "../actions/compare/print";
import type { Gate } from "../actions/gate";
import { printTotal } from "../audit/score";
import { clip, pinOf, plural, shortSha } from "../audit/values";
import { inert } from "../formats/markdown/inert";
import { writeCode } from "../formats/markdown/prose";
import { describeCause, type ResultAffected, wayOut } from "./affected";
import type { Outcome } from "./outcome";
import { isFailing } from "./result";

/** A comment holds 65,536 characters. */
const MOST_ROWS = 40;
const MOST_CAUSES = 3;

function capped(lines: string[], most: number, indent = ""): string[] {
  return lines.length > most ? [...lines.slice(0, most), `${indent}- … and ${lines.length - most} more`] : lines;
}

function affectedItem(affected: ResultAffected): string {
  const { label, finding, reasons, command } = affected;
  const causes = reasons.map(
    (cause) => `  - ${inert(`${cause.path}:${cause.line} · ${clip(describeCause(cause), 300)}`)}`,
  );
  const action = command ? `If it still holds: ${writeCode(command)}` : inert(wayOut(affected));
  return [
    `- **${inert(label)}** ${inert(clip(finding ?? "", 300))}`,
    ...capped(causes, MOST_CAUSES, "  "),
    `  - ${action}`,
  ].join("\n");
}

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [`**${title}**`, capped(lines, MOST_ROWS).join("\n")] : [];
}

/** What no row of the comparison shows. */
function wholeAuditNotes({ earlier, checked: { audit } }: Gate): string[] {
  if (!earlier) return ["This change adds the audit."];
  const moves = {
    pin: [earlier.audit, audit].map((each) => shortSha(pinOf(each) ?? "none")),
    subpath: [earlier.audit, audit].map(({ subpath }) => clip(subpath?.value || "the root")),
  };
  return Object.entries(moves).flatMap(([name, [from, to]]) =>
    from === to ? [] : inert(`This change moves the ${name} from ${from} to ${to}.`),
  );
}

export function summaryOf({ result, checked, gate, others: unexplained }: Outcome): string {
  const now = printTotal(checked.score);
  const before = gate?.earlier && printTotal(gate.earlier.score);
  const score = !before ? now : before === now ? `${now}, unchanged` : `${before} → ${now}`;
  const confirmations = (gate?.changes ?? []).filter(({ kind, to }) => kind === "mark" && to?.startsWith("confirmed"));
  const others = (gate?.changes ?? []).filter((change) => !confirmations.includes(change));
  const findingOf = (target: string): string =>
    [...result.ratings, ...result.claims].find((each) => each.target === target)?.finding ?? "";
  const problems = unexplained.filter(isFailing);
  const parts = [
    ...(gate ? wholeAuditNotes(gate) : []),
    ...section(`${plural(result.affected.length, "claim")} to review`, result.affected.map(affectedItem)),
    ...section(
      "Problems",
      problems.map(({ severity, line, message }) => `- ${severity}, line ${line}: ${inert(clip(message, 300))}`),
    ),
    ...section(
      "Confirmations that this change adds",
      confirmations.map(({ target, from, to }) =>
        [
          `- **${inert(target)}** ${inert(clip(findingOf(target), 300))}`,
          `  - ${inert(clip(to ?? "", 300))}`,
          ...(from?.startsWith("disputed") ? [`  - **It replaces a dispute:** ${inert(clip(from, 300))}`] : []),
        ].join("\n"),
      ),
    ),
    ...(others.length > 0 ? ["**Changes to the audit**", changesAsMarkdown(others.slice(0, MOST_ROWS))] : []),
    ...(others.length > MOST_ROWS ? [`… and ${others.length - MOST_ROWS} more`] : []),
  ];
  const quiet = gate ? "This change leaves the audit's claims and evidence alone." : "Nothing needs review.";
  const against = gate ? ` Compared with ${shortSha(gate.base)}.` : "";
  const heading = `### ${inert(clip(result.name ?? "Audit"))} (${inert(result.file)})`;
  return `${[heading, `Score: ${score}.${against}`, ...(parts.length > 0 ? parts : [quiet])].join("\n\n")}\n`;
}
