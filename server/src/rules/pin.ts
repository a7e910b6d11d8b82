import { cached } from "../audit/memoize";
import type { Audit } from "../audit/model";
import { type Problem, problem } from "../audit/problem";
import { clip, pinOf, plural, shortSha } from "../audit/values";
import { webHostOf } from "../audit/web-host";
import type { CitationVerdict } from "../evidence/citations";
import type { Unknowable } from "../evidence/repository";
import { statusOf } from "../evidence/status";
import { describeNoText, describeUnavailable, refetchCommand } from "../evidence/wording";
import type { Checked } from "./rule";

/** A message for each cause. */
function* uncheckedAtPin(citations: CitationVerdict[], pin: string): Iterable<string> {
  const pathsByCause = new Map<Unknowable, string[]>();
  for (const { atPin, unknowable, place } of citations)
    if (atPin === "unchecked") cached(pathsByCause, unknowable?.kind ?? "unreadable", () => []).push(place.path);
  for (const [cause, paths] of pathsByCause) {
    const others = new Set(paths).size - 1;
    const files = `${clip(paths[0] ?? "", 200)}${others > 0 ? `, like ${plural(others, "other file")},` : ""}`;
    const why =
      cause === "not-fetched"
        ? `this partial clone lacks the files. Get them with: ${refetchCommand(pin)}`
        : `${files} ${describeNoText(cause)}.`;
    yield `${plural(paths.length, "citation")} could not be checked at the pin: ${why}`;
  }
}

function* checkRepositoryHost({ repoUrl }: Audit): Iterable<Problem> {
  const host = repoUrl && webHostOf(repoUrl.value);
  if (!repoUrl || !host || host.kind === "web") return;
  const advice = "Write the address that a browser shows for the repository.";
  const name = clip(host.name);
  yield host.kind === "alias"
    ? problem(
        "field-invalid",
        repoUrl.span,
        `${name} is an SSH alias, not a web host, so links to it are dead. ${advice}`,
      )
    : problem(
        "field-invalid",
        repoUrl.span,
        `${name} has no domain. If it is an SSH alias, links to it are dead. ${advice}`,
        { severity: "warning" },
      );
}

export function* checkPin({ audit, verdicts }: Checked): Iterable<Problem> {
  yield* checkRepositoryHost(audit);
  const pin = pinOf(audit);
  if (!pin || !audit.commit) return;
  const { span } = audit.commit;
  const citations = [...verdicts.citations.values()];
  if (verdicts.unavailable) {
    yield problem(
      "pin-unavailable",
      span,
      `The evidence could not be checked at the pin: ${describeUnavailable(verdicts.unavailable, pin)}`,
    );
  } else {
    for (const message of uncheckedAtPin(citations, pin)) yield problem("pin-unavailable", span, message);
  }
  for (const [citation, { unknowable, place }] of verdicts.citations) {
    if (unknowable?.where !== "working-tree") continue;
    const message = `In the working tree, ${clip(place.path, 200)} ${describeNoText(unknowable.kind)}, so it may have changed.`;
    yield problem("citation-unconfirmed", citation.span, message);
  }

  if (!verdicts.head) return;
  const kinds = [...verdicts.citations.keys(), ...verdicts.searches.keys()].map(
    (item) => statusOf(verdicts, item).kind,
  );
  const differing = kinds.filter((kind) => kind === "stale").length;
  const isAllCompared = verdicts.settled && kinds.every((kind) => kind === "verified" || kind === "vacuous");
  const evidence = differing > 0 ? `${plural(differing, "piece")} of evidence changed` : "no evidence changed";
  yield problem(
    "head-differs",
    span,
    `HEAD is at ${shortSha(verdicts.head)}, not at the pin ${shortSha(pin)}${isAllCompared || differing > 0 ? `, and ${evidence}` : ""}. Re-pin to audit the present code.`,
    {
      severity: differing > 0 ? "warning" : "information",
      fixes: [{ title: "Re-pin to HEAD…", action: "repin", at: span }],
    },
  );
}
