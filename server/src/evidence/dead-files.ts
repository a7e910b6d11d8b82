// Files whose code does not run in the product. Old text that turns up in one has not moved there.
import { languageOf } from "../syntax/language";

const folder = (names: string): RegExp => new RegExp(`(^|/)[._]*(${names})_*/`, "i");

const DEAD = {
  test: [
    folder("tests?|specs?|e2e|test_?data|fixtures?|mocks?|snapshots?|bench(es|marks?)?"),
    /(^|\/)(test_[^/]*|conftest\.py|tests?\.\w+)$/i,
    /[._-](tests?|spec|stories)\.\w+$/i,
  ],
  example: [folder("examples?|samples?|demos?"), /[._](example|sample)(\.\w+)?$/i],
  document: [
    folder("docs?|documentation"),
    /\.(mdx?|markdown|rst|adoc|txt)$/i,
    /(^|\/)(changelog|changes|readme|notes)$/i,
  ],
  backup: [
    folder("backups?|bak|old|archived?|attic|trash|unused"),
    /([._-](bak|backup|old|orig|original|copy|save|tmp|disabled|unused|rej|swp)\d*| copy( \d+)?| \(\d+\))(\.\w+)?$/i,
    // Go leaves these out of a build.
    /(^|\/)[._][^/]*\.go$/,
    /~$|\.(patch|diff|log)$/,
  ],
};

type DeadKind = keyof typeof DEAD;

function deadKindsOf(path: string): DeadKind[] {
  return (Object.keys(DEAD) as DeadKind[]).filter((kind) => DEAD[kind].some((pattern) => pattern.test(path)));
}

/** Whether a file is as live as another. To an audit of an example, the rest of that example is live. */
export function isAsLiveAs(path: string, other: string, wasTest = false): boolean {
  const kinds = [...deadKindsOf(other), ...(wasTest ? ["test"] : [])];
  return deadKindsOf(path).every((kind) => kinds.includes(kind));
}

export function isDead(path: string): boolean {
  return deadKindsOf(path).length > 0;
}

/** The parts of a path that say so, such as `/docs/` or `_tests.py`. */
export function deadParts(path: string): string[] {
  return Object.values(DEAD).flatMap((patterns) => patterns.flatMap((pattern) => pattern.exec(path)?.[0] ?? []));
}

export function isProse(path: string): boolean {
  return /\.(mdx?|markdown|rst|adoc)$/i.test(path) || /(^|\/)(readme|changelog|notes)(\.txt)?$/i.test(path);
}

/**
 *   from                  to
 *   agent/gate.py         agent/policy.py         yes
 *   agent/gate.py         tests/test_gate.py      no, nor CHANGELOG.md or gate.py.bak
 *   agent/gate.py         agent/gate.py.2         no: it is not Python any more
 *   examples/a/gate.py    examples/b/gate.py      yes: it was an example before
 *   examples/a/gate.py    examples/a/gate.bak     no
 */
export function mayMove(from: string, to: string, wasTest = false): boolean {
  return languageOf(from) === languageOf(to) && isAsLiveAs(to, from, wasTest);
}
