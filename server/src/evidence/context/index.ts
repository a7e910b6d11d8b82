// Identical text is not enough: cited code does what it did only while its context holds.
import { armChanges } from "./earlier-arms";
import { enclosureChanges } from "./enclosure";
import { exitChanges } from "./exits";
import { leftBehind } from "./left-behind";
import { readChanges } from "./reads";
import { redefinitions } from "./redefinitions";
import { renamesBetween } from "./renames";
import type { Side } from "./side";
import type { Reason, Site } from "./site";
import { lostUses } from "./uses";

export interface ContextChanges {
  reasons: Reason[];
  /** The code is nested in something else, so other layout is more than a formatter's doing. */
  isEnclosedAnew: boolean;
}

export async function contextChanges(was: Site, from: Side, now: Site, to: Side): Promise<ContextChanges> {
  const renames = renamesBetween(was.syntax, now.syntax);
  const enclosure = enclosureChanges(was, now, renames);
  const all = [
    ...(await leftBehind(was, from, now, to)),
    ...enclosure,
    ...armChanges(was, now),
    ...exitChanges(was, now, renames),
    ...(await readChanges(was, from, now, to, renames)),
    ...redefinitions(was, now, renames),
    ...(await lostUses(was, from, now, to, renames)),
  ];
  // One edit may be both a condition and a definition, as the head of a loop is.
  const byCause = new Map(
    all.toReversed().map((reason) => [`${reason.path} ${reason.line} ${reason.was?.line}`, reason]),
  );
  return {
    reasons: all.filter((reason) => [...byCause.values()].includes(reason)),
    isEnclosedAnew: enclosure.length > 0,
  };
}
