// What the author has to be told about an export: the audit's errors, and what SafetyCard's checker would refuse.
import type { Citation, Span } from "../audit/model";
import type { Code, Problem } from "../audit/problem";
import { isBlank, pinOf, plural } from "../audit/values";
import { citationsLackingQuotes } from "../rules/quotes";
import type { Checked } from "../rules/rule";

export interface Notice {
  /** None where it is about the whole audit. */
  span?: Span;
  message: string;
}

const SHA1_LENGTH = 40;
/** Warnings here, and errors to SafetyCard's checker. */
const STRICTER: Code[] = ["evidence-missing", "field-missing"];

export function errorNotices(problems: Problem[]): Notice[] {
  const errors = problems.filter(({ severity }) => severity === "error");
  const unchecked = errors.filter(({ code }) => code === "pin-unavailable");
  const count = errors.length - unchecked.length;
  const lead = { message: `The audit has ${plural(count, "error")}, so the export may be wrong or incomplete.` };
  return [
    ...(count > 0 ? [lead] : []),
    ...errors.map(({ span, code, message }) => ({
      span,
      message:
        code === "pin-unavailable"
          ? `The pin could not be read, so the evidence is exported as stated. ${message}`
          : `Error: ${message} (${code})`,
    })),
  ];
}

/** Beyond the audit's errors, which it refuses too. */
export function refusalsBySafetyCard(
  checked: Checked,
  problems: Problem[],
  quotes: ReadonlyMap<Citation, string>,
): Notice[] {
  const { audit, score } = checked;
  const { repoUrl, commit, safeSetup } = audit;
  const when = (condition: boolean, span: Span | undefined, message: string): Notice[] =>
    condition ? [{ span, message }] : [];
  const unrated = score.parameters - score.rated;
  return [
    ...when(unrated > 0, undefined, `It has ${plural(unrated, "parameter")} unrated.`),
    ...when(
      !isBlank(repoUrl?.value) && !repoUrl?.value.startsWith("https://"),
      repoUrl?.span,
      "The repository's address must start with https://.",
    ),
    ...when((pinOf(audit)?.length ?? 0) > SHA1_LENGTH, commit?.span, "The pin must be a SHA-1, of 40 digits."),
    ...problems.filter(({ code }) => STRICTER.includes(code)),
    ...citationsLackingQuotes(checked).flatMap(({ citation, supports }) =>
      when(
        !quotes.has(citation),
        citation.span,
        `This citation supports ${supports}, and no quote for it could be taken from the pin.`,
      ),
    ),
    ...(safeSetup?.steps ?? [])
      .flatMap((step) => step.evidence)
      .flatMap(({ type, span }) => when(type === "search", span, "A setup step may cite code, but not a search.")),
  ].map(({ span, message }) => ({ span, message: `SafetyCard's checker will refuse the file. ${message}` }));
}
