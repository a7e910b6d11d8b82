// A definition of a name, as a fact that two trees can be compared by.
import { guardsBetween } from "../../syntax/control-flow";
import type { ImportSource } from "../../syntax/imports";
import type { Binding } from "../../syntax/names";
import type { Node } from "../../syntax/node";
import type { Syntax } from "../../syntax/syntax";
import { type Fact, lineOf, type ParsedFile } from "./site";

export interface Definition extends Fact {
  /** As its own definition writes it, such as `MAX_STEPS`. */
  name: string;
  kind: Binding["kind"];
  isConstant: boolean;
  /** Tells two definitions on one line apart. */
  offset: number;
  /** What has to hold for it to run. */
  conditions: string;
  /** Its lines, to find the one that changed. */
  text: string;
}

export function isLocal({ language }: Syntax, { home }: Binding): boolean {
  return language.is("functions", home) || language.is("blocks", home);
}

export function describeSource({ syntax }: ParsedFile, { module, members }: ImportSource): string {
  const { ignored = "$^", separator, nests } = syntax.language.data.modules;
  const own = module.replace(RegExp(ignored, "g"), "");
  if (members.length === 0) return own;
  if (!nests) return `${own}: ${members.join(".")}`;
  return (own === "" || own.endsWith(separator) ? own : own + separator) + members.join(separator);
}

function describeValue(syntax: Syntax, kind: Binding["kind"], values: Node[]): string {
  const value = values[0] && syntax.excerpt(values[0], values.at(-1));
  if (kind === "parameter") return value ? `${value} by default` : "a parameter with no default";
  return value || "declared with no value";
}

function labelAndKeys(file: ParsedFile, binding: Binding, conditions: string): Omit<Fact, "at"> {
  const { syntax, path } = file;
  if (binding.kind === "scope") {
    const label = `${syntax.language.is("classes", binding.scope) ? "a class" : "a function"} of ${path}`;
    // It is the same one if it is edited where it was, or moved as it was.
    return { label, keys: [`${path}\n${conditions}`, syntax.shapeOf(binding.scope)] };
  }
  if (binding.kind === "import") {
    const label = `imported from ${describeSource(file, binding.source)}`;
    return { label, keys: [`${label}\n${conditions}`] };
  }
  const { kind, values } = binding;
  const key = [kind === "parameter", syntax.signatureOf(values), conditions].join("\n");
  return { label: describeValue(syntax, kind, values), keys: [key] };
}

/** `at` is where the definition has to have run. */
export function factOf(file: ParsedFile, binding: Binding, at: Node): Definition {
  const { syntax } = file;
  const { kind, path, name, node } = binding;
  const conditions = (guardsBetween(syntax, name, at) ?? []).map(({ signature }) => signature).join("\n");
  return {
    name: path.join("."),
    kind,
    isConstant:
      kind !== "scope" && kind !== "import" && (!isLocal(syntax, binding) || binding.outerHome === syntax.root),
    at: lineOf(file, name),
    offset: name.start,
    conditions,
    text: syntax.source(node),
    ...labelAndKeys(file, binding, conditions),
  };
}

/** For a name whose value cannot be seen. */
export function opaqueFact(name: string, fact: Fact): Definition {
  return { ...fact, name, kind: "value", isConstant: true, offset: 0, conditions: "", text: "" };
}
