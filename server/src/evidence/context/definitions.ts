// What a name stands for, in its own file or one import away.
import { guardsBetween } from "../../syntax/control-flow";
import type { ImportSource } from "../../syntax/imports";
import { definedIn, definitionsOf } from "../../syntax/lookup";
import { type Binding, namesOf, readsAmong } from "../../syntax/names";
import { contains, type Node } from "../../syntax/node";
import { functionAround } from "../../syntax/scopes";
import { findModule } from "./modules";
import type { Side } from "./side";
import { type Fact, lineOf, type ParsedFile } from "./site";

export interface Definition extends Fact {
  /** As its own definition writes it, such as `MAX_STEPS`. */
  name: string;
  kind: Binding["kind"];
  isConstant: boolean;
  /** Its lines, to find the one that changed. */
  text: string;
}

/** How many constants in a row are followed, as in `def run(steps=DEFAULT_STEPS)` and `DEFAULT_STEPS = config.STEPS`. */
const MOST_HOPS = 3;

/** `at` is where the definition has to have run. */
export function factOf(file: ParsedFile, binding: Binding, at: Node): Definition {
  const { syntax } = file;
  const { kind, path, home } = binding;
  const isConstant =
    kind !== "scope" &&
    kind !== "import" &&
    (home === syntax.root || (!syntax.language.is("functions", home) && !syntax.language.is("blocks", home)));
  const common = {
    name: path.join("."),
    kind,
    isConstant,
    at: lineOf(file, binding.name),
    text: syntax.source(binding.node),
  };
  const guards = (guardsBetween(syntax, binding.name, at) ?? []).map(({ signature }) => signature);
  if (binding.kind === "scope") {
    const label = syntax.language.is("classes", binding.scope) ? "a class" : "a function";
    return {
      ...common,
      label: `${label} of ${file.path}`,
      keys: [`${file.path}\n${guards}`, syntax.shapeOf(binding.scope)],
    };
  }
  if (binding.kind === "import") {
    const label = `imported from ${describeSource(file, binding.source)}`;
    return { ...common, label, keys: [`${label}\n${guards}`] };
  }
  const { values } = binding;
  const [first] = values;
  const value = first ? syntax.excerpt(first, values.at(-1)) : "";
  const label =
    kind === "parameter"
      ? value
        ? `${value} by default`
        : "a parameter with no default"
      : value || "declared with no value";
  return { ...common, label, keys: [[kind === "parameter", syntax.signatureOf(values), ...guards].join("\n")] };
}

function describeSource({ syntax }: ParsedFile, { module, members }: ImportSource): string {
  const { ignored = "$^", separator, nests } = syntax.language.data.modules;
  const own = module.replace(RegExp(ignored, "g"), "");
  const joint = !nests ? ": " : own === "" || own.endsWith(separator) ? "" : separator;
  return members.length > 0 ? own + joint + members.join(nests ? separator : ".") : own;
}

export class Resolver {
  constructor(
    private readonly side: Side,
    /** The file with the cited lines. */
    private readonly home: ParsedFile,
  ) {}

  /** A key of `CONFIG = { a: 1, b: 2 }`, or a class's constant, is a definition of its own. */
  private narrowed({ syntax }: ParsedFile, binding: Binding, path: string[]): Binding[] {
    const rest = path.slice(binding.path.length);
    const holder =
      binding.kind === "scope"
        ? binding.scope
        : binding.kind === "value" && binding.values.length === 1
          ? binding.values[0]
          : undefined;
    const isHolder =
      holder && rest.length > 0 && (syntax.language.is("classes", holder) || syntax.language.is("records", holder));
    const members = isHolder ? definedIn(syntax, holder, rest).filter(({ kind }) => kind !== "scope") : [];
    const isOpen = holder?.children.some((child) => syntax.source(child).startsWith("..."));
    return binding.kind === "scope" || members.length === 0 || isOpen ? [binding, ...members] : members;
  }

  /** The constants that a default, a constant or a plain alias is made of. */
  private async constantsIn(file: ParsedFile, binding: Binding, fact: Definition, hops: number): Promise<Definition[]> {
    if (!("values" in binding) || hops >= MOST_HOPS) return [];
    const leaves = binding.values.flatMap((value) => file.syntax.code.within(value).map(({ node }) => node));
    const reads = readsAmong(file.syntax, leaves);
    const isAlias = reads.length === 1 && leaves.length === 2 * (reads[0]?.path.length ?? 0) - 1;
    if (!isAlias && !fact.isConstant && binding.kind !== "parameter") return [];
    const outside = reads.filter(({ at }) => !isInBody(file, at, binding.node));
    const found = await Promise.all(outside.map(({ path, at }) => this.resolve(file, path, at, hops + 1)));
    return found.flat().filter(({ isConstant }) => isConstant);
  }

  private async expand(
    file: ParsedFile,
    bindings: Binding[],
    path: string[],
    at: Node | undefined,
    hops: number,
  ): Promise<Definition[]> {
    const facts = bindings
      .flatMap((binding) => this.narrowed(file, binding, path))
      .map(async (binding) => {
        const fact = factOf(file, binding, at && contains(binding.home, at) ? at : binding.home);
        if (binding.kind === "scope" && file === this.home) fact.keys.push(fact.keys[0]?.replace(file.path, "") ?? "");
        if (binding.kind !== "import" || file !== this.home)
          return [fact, ...(await this.constantsIn(file, binding, fact, hops))];
        const source = { ...binding.source, members: [...binding.source.members, ...path.slice(1)] };
        const module = findModule(file, this.side, source);
        const found = await this.inModule(source, hops);
        return found.length > 0
          ? found
          : [
              {
                ...fact,
                keys: module
                  ? [`${module.id} ${module.members}`, ...(module.changed.length > 0 ? fact.keys : [])]
                  : fact.keys,
              },
            ];
      });
    return (await Promise.all(facts)).flat();
  }

  /** Nothing where the module has not changed: its definitions are then the same on both sides. */
  private async inModule(source: ImportSource, hops: number): Promise<Definition[]> {
    const { changed = [], members = [] } = findModule(this.home, this.side, source) ?? {};
    const [name] = members;
    const found: Definition[] = [];
    for await (const file of name ? this.side.holding(changed, name) : []) {
      if (file.syntax)
        found.push(
          ...(await this.expand(file, definedIn(file.syntax, file.syntax.root, members), members, undefined, hops)),
        );
      else {
        const content = await this.side.file(file.path);
        const keys = [content.kind === "text" ? content.text : `${this.side.tree.commit}`];
        found.push({
          name: name ?? "",
          kind: "value",
          isConstant: true,
          keys,
          text: "",
          label: "in a file that cannot be parsed",
          at: { path: file.path, line: 1 },
        });
      }
    }
    return found;
  }

  /** `isLeftOut` names definitions that end the search, but are no context themselves. */
  async resolve(
    file: ParsedFile,
    path: string[],
    at: Node,
    hops = 0,
    isLeftOut?: (binding: Binding) => boolean,
  ): Promise<Definition[]> {
    const bindings = definitionsOf(file.syntax, path, at);
    const own = await this.expand(
      file,
      bindings.filter((binding) => !isLeftOut?.(binding)),
      path,
      at,
      hops,
    );
    const { implicit } = file.syntax.language.data.modules;
    const isOpen = bindings.every(
      ({ kind, path: defined }) => (kind === "scope" && path.length > 1) || kind === "mutation" || defined.length > 1,
    );
    if (file !== this.home || !isOpen || file.syntax.language.data.selfNames.includes(path[0] ?? "")) return own;
    const unnamed = [
      ...namesOf(file.syntax).wildcards,
      ...(implicit === undefined ? [] : [{ module: implicit, members: [] }]),
    ];
    const found = await Promise.all(
      unnamed.map(({ module, members }) => this.inModule({ module, members: [...members, ...path] }, hops)),
    );
    return [...own, ...found.flat()];
  }
}

function isInBody({ syntax }: ParsedFile, leaf: Node, definition: Node): boolean {
  const around = functionAround(syntax, leaf);
  return around !== undefined && around !== definition && contains(definition, around);
}
