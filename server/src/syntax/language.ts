import { languages } from "../../../languages/data";
import type { LanguageData, NodeRole } from "../../../languages/schema";
import { cached } from "../audit/memoize";
import type { Node } from "./node";

/** `parent>type` or `parent.field`. Anything else is a type, such as `.` or `?.`. */
const IN_A_PARENT = /^(\w+)([>.].+)$/s;

interface Selector {
  types: Set<string>;
  byParent: Map<string, { types: Set<string>; fields: Set<string | null> }>;
}

function compile(entries: string[]): Selector {
  const selector: Selector = { types: new Set(), byParent: new Map() };
  for (const entry of entries) {
    const [, parent, rest = ""] = IN_A_PARENT.exec(entry) ?? [];
    const within =
      parent &&
      cached(selector.byParent, parent, () => ({ types: new Set<string>(), fields: new Set<string | null>() }));
    if (within) within[rest.startsWith(">") ? "types" : "fields"].add(rest.slice(1));
    else selector.types.add(entry);
  }
  return selector;
}

export class Language {
  private readonly selectors = new Map<NodeRole, Selector>();

  constructor(readonly data: LanguageData) {}

  is(role: NodeRole, node: Node | undefined): boolean {
    if (!node) return false;
    const { types, byParent } =
      this.selectors.get(role) ?? cached(this.selectors, role, () => compile(this.data.nodes[role]));
    if (types.has(node.type)) return true;
    const within = node.parent && byParent.get(node.parent.type);
    return within !== undefined && (within.types.has(node.type) || within.fields.has(node.field));
  }
}

const byExtension = new Map(
  languages.flatMap((data) => {
    const language = new Language(data);
    return Object.entries(data.grammars).flatMap(([grammar, extensions]) =>
      extensions.map((extension) => [extension, { language, grammar }] as const),
    );
  }),
);

export function grammarOf(path: string): { language: Language; grammar: string } | undefined {
  return byExtension.get(path.slice(path.lastIndexOf(".") + 1));
}

export function languageOf(path: string): Language | undefined {
  return grammarOf(path)?.language;
}
