// What is left to do after a level is typed, offered at the level itself.
import type { Command } from "vscode-languageserver";
import type { Span } from "../audit/model";
import { ownersOf } from "../audit/owners";
import type { Fix } from "../audit/problem";
import { figureFixes } from "../rules/figures";
import { command } from "./command";
import { describeEntries, unloggedIn } from "./commands/log";
import type { Session } from "./session";
import type { TrackedAudit } from "./tracked-audit";

export async function levelActions(
  session: Session,
  audit: TrackedAudit,
  isHere: (span: Span) => boolean,
): Promise<{ fixes: Fix[]; commands: Command[] }> {
  const { checked } = audit;
  const { rating, criterion, mechanism } =
    ownersOf(checked.audit).find(({ rating }) => rating && (isHere(rating.span) || isHere(rating.levelSpan))) ?? {};
  if (!rating || !criterion) return { fixes: [], commands: [] };
  const target = { audit: audit.uri, criterion: criterion.id, mechanism: mechanism?.kind, parameter: rating.parameter };
  if (rating.level === undefined) return { fixes: [], commands: [command("Choose a level…", "rate", target)] };
  const isOutdated = checked.figures.some((figure) => figure.wrong && figure.criterion === criterion.id);
  const unlogged = (await unloggedIn(session, audit)).filter(([first]) => first?.span.start === rating.span.start);
  return {
    fixes: isOutdated ? figureFixes(checked) : [],
    commands: unlogged.map((entries) =>
      command(`Log ${describeEntries(entries)} in the re-audit log…`, "logChange", target),
    ),
  };
}
