// What a name stands for, in its own file or one import away.
import type { Import, ImportSource } from "../../syntax/imports";
import { definitionsOf, isConstantCase } from "../../syntax/lookup";
import { exportedAs, narrowed } from "../../syntax/members";
import { type Binding, namesOf, type Read, readsAmong } from "../../syntax/names";
import { contains, type Node } from "../../syntax/node";
import { functionAround } from "../../syntax/scopes";
import { isAsLiveAs } from "../dead-files";
import { type Definition, describeSource, factOf, opaqueFact } from "./definitions";
import { findModule } from "./modules";
import type { Side } from "./side";
import { isCited, lineOf, type ParsedFile, type Site } from "./site";

/** How many constants in a row are followed, as in `def run(steps=DEFAULT_STEPS)` and `DEFAULT_STEPS = config.STEPS`. */
const MOST_HOPS = 3;

async function flatMapAsync<T, U>(items: T[], work: (item: T) => Promise<U[]>): Promise<U[]> {
  return (await Promise.all(items.map(work))).flat();
}

function isInBody({ syntax }: ParsedFile, leaf: Node, definition: Node): boolean {
  const around = functionAround(syntax, leaf);
  return around !== undefined && around !== definition && contains(definition, around);
}

/** Whether the file only adds to what the name is, so that its definition may come from a module that is not named. */
function leavesOpen({ kind, path: defined }: Binding, read: string[]): boolean {
  return (kind === "scope" && read.length > 1) || kind === "mutation" || defined.length > 1;
}

export class Resolver {
  constructor(
    private readonly side: Side,
    private readonly site: Site,
  ) {}

  /** A definition within the cited lines ends the search, but is no context: it is the cited text itself. */
  async resolve(file: ParsedFile, read: Read, hops = 0): Promise<Definition[]> {
    const { syntax } = file;
    const { path, at, isOnlyAssignedTo } = read;
    const bindings = definitionsOf(syntax, path, at);
    const counted = bindings
      .filter((binding) => hops > 0 || !isCited(this.site, binding.name))
      .filter((binding) => !isOnlyAssignedTo || binding.path.length <= path.length)
      .flatMap((binding) => narrowed(syntax, binding, path));
    const own = await flatMapAsync(counted, (binding) => this.factsOf(file, binding, path, at, hops));
    const isOfOwnObject = syntax.language.data.selfNames.includes(path[0] ?? "");
    return file !== this.site || isOfOwnObject ? own : [...own, ...(await this.fromUnnamed(bindings, path, hops))];
  }

  private async factsOf(
    file: ParsedFile,
    binding: Binding,
    path: string[],
    at: Node | undefined,
    hops: number,
  ): Promise<Definition[]> {
    const fact = factOf(file, binding, at && contains(binding.home, at) ? at : binding.home);
    // A function of the cited file is the same one after that file is renamed.
    if (file === this.site && binding.kind === "scope") fact.keys.push(`\n${fact.conditions}`);
    if (file !== this.site || binding.kind !== "import")
      return [fact, ...(await this.constantsIn(file, binding, fact, hops))];
    return this.imported({ ...binding.source, members: [...binding.source.members, ...path.slice(1)] }, fact, hops);
  }

  /** The constants that a default, a constant or a plain alias is made of. */
  private async constantsIn(file: ParsedFile, binding: Binding, fact: Definition, hops: number): Promise<Definition[]> {
    if (!("values" in binding) || hops >= MOST_HOPS) return [];
    const leaves = binding.values.flatMap((value) => file.syntax.code.within(value).map(({ node }) => node));
    const reads = readsAmong(file.syntax, leaves);
    const isAlias = reads.length === 1 && leaves.length === 2 * (reads[0]?.path.length ?? 0) - 1;
    if (!isAlias && !fact.isConstant && binding.kind !== "parameter") return [];
    const outside = reads.filter(({ at }) => !isInBody(file, at, binding.node));
    const found = await flatMapAsync(outside, (read) => this.resolve(file, read, hops + 1));
    return found.filter(({ isConstant }) => isConstant);
  }

  private async definedInFiles(paths: string[], members: string[], hops: number): Promise<Definition[]> {
    const [name] = members;
    if (name === undefined) return [];
    const found: Definition[] = [];
    for await (const file of this.side.holding(paths, name)) {
      if (!file.syntax) found.push(await this.unparsed(file.path, name));
      else
        for (const binding of exportedAs(file.syntax, members))
          found.push(...(await this.factsOf(file, binding, members, undefined, hops)));
    }
    return found;
  }

  private async unparsed(path: string, name: string): Promise<Definition> {
    const content = await this.side.file(path);
    const keys = [content.kind === "text" ? content.text : `${this.side.tree.commit}`];
    return opaqueFact(name, { keys, label: "in a file that cannot be parsed", at: { path, line: 1 } });
  }

  //   its module                          the facts
  //   has changed, and defines it         that definition
  //   has not changed                     which module it is, since its definitions are the same on both sides
  //   passes a CONSTANT on, or is lost    that, and the definitions of its name in any file that has changed
  private async imported(source: ImportSource, statement: Definition, hops: number): Promise<Definition[]> {
    const module = findModule(this.site, this.side, source);
    const direct = module ? await this.definedInFiles(module.changed, module.members, hops) : [];
    const keys = module
      ? [`${module.id} ${module.members}`, ...(module.changed.length > 0 ? statement.keys : [])]
      : statement.keys;
    const facts = direct.length > 0 ? direct : [{ ...statement, keys }];
    const constant = source.members.findIndex(isConstantCase);
    if (constant < 0 || direct.some(({ kind }) => kind !== "import")) return facts;
    return [...facts, ...(await this.passedOn(source.members.slice(constant), module?.files ?? [], hops))];
  }

  private async passedOn(members: string[], moduleFiles: string[], hops: number): Promise<Definition[]> {
    const { path } = this.site;
    const others = this.side.changedLike(path).filter((each) => each !== path && isAsLiveAs(each, path));
    const constantsOf = async (paths: string[]): Promise<Definition[]> =>
      (await this.definedInFiles(paths, members, hops)).filter(({ isConstant }) => isConstant);
    const found = await constantsOf(others);
    return found.length > 0 && (await constantsOf(moduleFiles)).length === 0 ? found : [];
  }

  /** From wildcard imports, and from the module that every file sees. */
  private async fromUnnamed(bindings: Binding[], path: string[], hops: number): Promise<Definition[]> {
    const { syntax } = this.site;
    const { implicit, wildcardsReplace } = syntax.language.data.modules;
    const { wildcards } = namesOf(syntax);
    const isOpen = bindings.every((binding) => leavesOpen(binding, path));
    if (wildcardsReplace) {
      const isReplacedBy = ({ node }: Import): boolean =>
        bindings.every(({ home, name }) => home === syntax.root && name.start < node.start);
      const later = wildcards.filter((wildcard) => isOpen || isReplacedBy(wildcard));
      return flatMapAsync(later, (wildcard) => this.fromReplacing(wildcard, path, !isOpen, hops));
    }
    const sources = [...wildcards, ...(implicit === undefined ? [] : [{ module: implicit, members: [] }])];
    return flatMapAsync(isOpen ? sources : [], async ({ module, members }) => {
      const found = findModule(this.site, this.side, { module, members: [...members, ...path] });
      return found ? this.definedInFiles(found.changed, found.members, hops) : [];
    });
  }

  /** The import may be the change, so an unchanged module is read too. One outside the repository may hold any name. */
  private async fromReplacing(
    wildcard: Import,
    path: string[],
    isDefined: boolean,
    hops: number,
  ): Promise<Definition[]> {
    const module = findModule(this.site, this.side, { ...wildcard, members: [...wildcard.members, ...path] });
    if (module) return this.definedInFiles(module.files, module.members, hops);
    const label = `whatever ${describeSource(this.site, wildcard)} has under that name`;
    return isDefined ? [opaqueFact(path[0] ?? "", { keys: [label], label, at: lineOf(this.site, wildcard.node) })] : [];
  }
}
