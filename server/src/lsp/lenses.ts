import type { CodeLens, CodeLensParams, Command } from "vscode-languageserver";
import { parameterIds } from "../../../rubric";
import { printLevel, twoDecimals } from "../../../rubric/print";
import { leadsInFile } from "../actions/leads";
import { cached } from "../audit/memoize";
import type { Place, Span } from "../audit/model";
import { mechanismsOf, printProgress, printTotal, ratingOf, scoredCriteria } from "../audit/score";
import { printPlace } from "../audit/values";
import { type AuditedRange, citedRanges, type LeadLine, leadLines } from "./cited-ranges";
import { command } from "./command";
import { describeEntries, unloggedIn } from "./commands/log";
import type { Session } from "./session";
import type { TrackedAudit } from "./tracked-audit";
import { permalinkOf } from "./unchecked-citation";
import { rangeOf } from "./uris";

const MOST_LABELS = 6;

async function auditLenses(session: Session, audit: TrackedAudit): Promise<CodeLens[]> {
  const { isRichClient } = session;
  const unlogged = await unloggedIn(session, audit);
  const { audit: model, score, verdicts } = audit.checked;
  const row = (span: Span, commands: (Command | false)[]): CodeLens[] =>
    commands.flatMap((each) =>
      each ? { range: audit.range({ start: span.start, end: span.start }), command: each } : [],
    );
  const whole = { audit: audit.uri };
  const total = [printTotal(score), printProgress(score)].filter(Boolean).join(", ");
  const hasMovedOn = (verdicts.head ?? audit.shown?.checked.verdicts.head) !== undefined;
  return [
    ...row(model.span, [
      command(`${total}: rate…`, "rate", whole),
      isRichClient && command("Review", "review", whole),
      isRichClient && command("Preview", "preview", whole),
      hasMovedOn && command("Re-pin to HEAD…", "repin", whole),
    ]),
    ...scoredCriteria(model).flatMap((criterion) =>
      mechanismsOf(criterion).flatMap((mechanism) => {
        const target = { ...whole, criterion: criterion.id, mechanism: mechanism.kind };
        const scored = score.criteria
          .find(({ id }) => id === criterion.id)
          ?.mechanisms.find(({ kind }) => kind === mechanism.kind);
        const ratings = (criterion.absence ? [] : parameterIds).map((parameter) =>
          command(`${parameter} ${printLevel(ratingOf(mechanism, parameter)?.level)}`, "rate", {
            ...target,
            parameter,
          }),
        );
        const leads = mechanism.kind === "default" && command("Find leads", "findLeads", target);
        return row(mechanism.span, [
          ...ratings,
          command(`${twoDecimals(scored?.score ?? 0)}: more…`, "rate", target),
          leads,
        ]);
      }),
    ),
    ...unlogged.flatMap(([first, ...others]) => {
      if (!first) return [];
      const { criterion, mechanism, parameter, span } = first;
      const title = `Log ${describeEntries([first, ...others])} in the re-audit log`;
      return row(span, [command(title, "logChange", { ...whole, criterion, mechanism, parameter })]);
    }),
  ];
}

function labelsOf(ranges: AuditedRange[], print: (label: string, note?: string) => string): string {
  const owned = ranges.filter(({ owner }) => owner);
  const labels = [
    ...new Set((owned.length > 0 ? owned : ranges).map(({ owner, note }) => print(owner?.label ?? "mentioned", note))),
  ];
  const more = labels.length > MOST_LABELS ? [`${labels.length - MOST_LABELS} more`] : [];
  return [...labels.slice(0, MOST_LABELS), ...more].join(" · ");
}

/** "Unchecked" comes first, where a narrow editor does not cut it off. */
function citationLenses(uri: string, ranges: AuditedRange[]): CodeLens[] {
  const byLine = new Map<number, AuditedRange[]>();
  for (const range of ranges) cached(byLine, range.place.start, () => []).push(range);
  return [...byLine].flatMap(([line, here]) => {
    const range = rangeOf({ start: line, end: line });
    const unchecked = here.filter(({ kind }) => kind === "unchecked");
    const followed = here.filter(({ kind }) => kind !== "unchecked");
    const linked = unchecked.find(({ checked, verdict }) => permalinkOf(checked, verdict));
    const ratings = (title: string): Command => command(title, "showRatings", { uri, range });
    const commands = [
      followed.length > 0 && ratings(labelsOf(followed, (label, note) => (note ? `${label} (${note})` : label))),
      unchecked.length > 0 && ratings(`Unchecked, may be other code: ${labelsOf(unchecked, (label) => label)}`),
      linked &&
        command("Open the permalink", "openPermalink", { audit: linked.audit.uri, offset: linked.citation.span.start }),
    ];
    return commands.flatMap((each) => (each ? { range, command: each } : []));
  });
}

/** Only what is at the pin can be cited or accepted, so a newer lead needs a re-pin first. */
function newLeadLenses(uri: string, lines: LeadLine[]): CodeLens[] {
  return lines.flatMap(({ audit, lead, place }) => {
    const range = rangeOf(place);
    const target = { audit: audit.uri, criterion: lead.criterion.id };
    const label = `New lead · ${lead.criterion.id} ${lead.title}`;
    const commands =
      lead.kind === "new"
        ? [command(`${label}: re-pin to review…`, "repin", target)]
        : [
            command(`${label}: cite…`, "cite", { ...target, uri, range }),
            command("Accept", "accept", { ...target, lead: printPlace(lead.place) }),
          ];
    return commands.map((each) => ({ range, command: each }));
  });
}

function leadLenses({ workspace }: Session, uri: string, cited: { place: Place }[]): CodeLens[] {
  const [over] = workspace.auditsOver(uri);
  const text = workspace.documentAt(uri)?.getText();
  if (!over || text === undefined) return [];
  const isCited = (line: number): boolean => cited.some(({ place }) => place.start <= line && line <= place.end);
  return leadsInFile(over.path, text.split("\n"), isCited).map(({ line, lead }) => {
    const range = rangeOf({ start: line, end: line });
    return {
      range,
      command: command(`Cite this · ${lead.criterion}`, "cite", { uri, range, criterion: lead.criterion }),
    };
  });
}

export async function codeLenses(session: Session, { textDocument: { uri } }: CodeLensParams): Promise<CodeLens[]> {
  const { workspace } = session;
  const { lenses } = workspace.settings;
  const audit = workspace.auditAt(uri);
  if (audit) return lenses.audit === false ? [] : auditLenses(session, audit);
  await workspace.ready();
  const cited = await citedRanges(workspace, uri);
  const leads = await leadLines(workspace, uri);
  return [
    ...(lenses.citations === false ? [] : [...citationLenses(uri, cited), ...newLeadLenses(uri, leads)]),
    ...(lenses.leads === false ? [] : leadLenses(session, uri, [...cited, ...leads])),
  ];
}
