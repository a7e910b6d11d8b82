// Functions and classes that have another name and are otherwise as they were.
import { cached, memoize, VersionedCache } from "../../audit/memoize";
import type { Node } from "../../syntax/node";
import { namedScopes, nameOf } from "../../syntax/scopes";
import type { Syntax } from "../../syntax/syntax";
import { GAP } from "../../syntax/token-stream";

const NAME = new RegExp(`(?<=${GAP})[\\p{L}\\p{N}_$#]+`, "gu");

const scopesByName = memoize((syntax: Syntax) => {
  const byName = new Map<string, Node[]>();
  for (const scope of namedScopes(syntax)) cached(byName, nameOf(syntax, scope), () => []).push(scope);
  return byName;
});

/** Those whose name the other file has less often. */
function surplus(syntax: Syntax, other: Syntax): Node[] {
  return [...scopesByName(syntax)].flatMap(([name, scopes]) =>
    scopes.length > (scopesByName(other).get(name)?.length ?? 0) ? scopes : [],
  );
}

export class Renames {
  private readonly names = new Map<string, string>();

  //   def gate(): X      def check(): X                       renamed
  //   def gate(): X      def check(): X'                      another function
  //   def gate(): X      def old_gate(): X; def gate(): Y     another function, since the name is still taken
  constructor(before: Syntax, after: Syntax) {
    const nameless = (syntax: Syntax, scope: Node): string => {
      const own = nameOf(syntax, scope);
      return syntax.shapeOf(scope).replace(NAME, (name) => (name === own ? "" : name));
    };
    const lost = surplus(before, after);
    const gained = new Map(
      (lost.length > 0 ? surplus(after, before) : []).map((scope) => [nameless(after, scope), scope]),
    );
    for (const scope of gained.size > 0 ? lost : []) {
      const same = gained.get(nameless(before, scope));
      if (same) this.names.set(nameOf(before, scope), nameOf(after, same));
    }
  }

  of(name: string): string {
    return this.names.get(name) ?? name;
  }

  /** An old signature as it was, and as it would be after the renames. */
  spellings(signature: string): string[] {
    return this.names.size > 0 ? [signature, signature.replace(NAME, (name) => this.of(name))] : [signature];
  }
}

const known = new VersionedCache<Syntax, Syntax, Renames>();

export function renamesBetween(before: Syntax, after: Syntax): Renames {
  return known.get({ first: before, second: after }, () => new Renames(before, after));
}

export function renamed<T extends { keys: string[] }>(facts: T[], renames: Renames): T[] {
  return facts.map((fact) => ({ ...fact, keys: fact.keys.flatMap((key) => renames.spellings(key)) }));
}
