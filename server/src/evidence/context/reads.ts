// The names that cited code reads, and whether they still have the definitions that they had.
import { cached } from "../../audit/memoize";
import { readsAmong } from "../../syntax/names";
import { baseName } from "../entries";
import type { Definition } from "./definitions";
import { type Renames, renamed } from "./renames";
import { Resolver } from "./resolver";
import type { Side } from "./side";
import { type Difference, differences, type Line, type Reason, reasonFor, type Site } from "./site";

/** By the name as it is read. */
export async function definitionsRead(side: Side, site: Site): Promise<Map<string, Definition[]>> {
  const resolver = new Resolver(side, site);
  const byRead = new Map<string, Map<string, Definition>>();
  for (const read of readsAmong(site.syntax, site.leaves)) {
    const found = cached(byRead, read.path.join("."), () => new Map());
    for (const each of await resolver.resolve(site, read))
      found.set(`${each.at.path} ${each.offset} ${each.name}`, each);
  }
  return new Map([...byRead].map(([read, found]) => [read, [...found.values()]]));
}

/** In a long value, the first line that differs. */
function editedLine({ at, text }: Definition, other: Definition): Line {
  const others = other.text.split("\n").map((line) => line.trim());
  const offset = text.split("\n").findIndex((line, index) => line.trim() !== others[index]);
  return { ...at, line: at.line + Math.max(0, offset) };
}

export function describeDefinition({ before, after }: Difference<Definition>, read = ""): string {
  const where = (at: Line): string => `(${baseName(at.path)}:${at.line})`;
  const isStep = ({ kind }: Definition): boolean => kind === "update" || kind === "mutation";
  if (!after)
    return isStep(before)
      ? `"${before.label}" no longer comes before this`
      : `${before.name} is no longer ${before.label} ${where(before.at)}`;
  if (!before)
    return isStep(after)
      ? `A new "${after.label}" changes ${after.name} ${where(after.at)}`
      : `${after.name} is now also defined as ${after.label} ${where(after.at)}`;
  const name = before.name === after.name ? after.name : read || after.name;
  if (after.name.startsWith(`${before.name}.`)) return `${after.name} is now set to ${after.label} ${where(after.at)}`;
  if (before.label === after.label && before.conditions !== after.conditions)
    return `${name} is now set under other conditions ${where(after.at)}`;
  if (isStep(after) && !isStep(before)) return `A new "${after.label}" changes ${name} ${where(after.at)}`;
  if (isStep(before) && before.label !== after.label)
    return `"${before.label}", which came before this, is now "${after.label}" ${where(after.at)}`;
  if (before.label === after.label) return `The definition of ${name} was edited ${where(after.at)}`;
  return `${name} was ${before.label} and is now ${after.label} ${where(after.at)}`;
}

export async function readChanges(was: Site, from: Side, now: Site, to: Side, renames: Renames): Promise<Reason[]> {
  const [old, fresh] = await Promise.all([definitionsRead(from, was), definitionsRead(to, now)]);
  return [...old].flatMap(([read, definitions]) => {
    const all = differences(
      renamed(definitions, renames),
      fresh.get(read) ?? [],
      (a, b) => a.name === b.name || !a.isConstant || !b.isConstant,
    );
    // Where a name has a new definition, the constants that its old one was made of say nothing more.
    const [edit] = all.filter(({ before, after }) => before && after);
    return (edit ? [edit] : all.slice(0, 1)).map(({ before, after }) => {
      const difference = (
        before && after
          ? { before: { ...before, at: editedLine(before, after) }, after: { ...after, at: editedLine(after, before) } }
          : { before, after }
      ) as Difference<Definition>;
      return reasonFor(difference, now, describeDefinition(difference, read));
    });
  });
}
