// Which declaration of a name each assignment to it belongs to.
import { cached } from "../audit/memoize";
import type { Binding } from "./names";
import { contains, type Node, upFrom } from "./node";
import type { Syntax } from "./syntax";

function declares(syntax: Syntax, binding: Binding, outerStatements: Node[]): boolean {
  const { isDeclaration, kind, path, home } = binding;
  if (isDeclaration) return true;
  if (kind === "update" || kind === "mutation" || path.length > 1) return false;
  const isNamedAsOuter = (statement: Node): boolean =>
    contains(home, statement) && statement.children.some((child) => syntax.source(child) === path[0]);
  const assignmentsDeclare = syntax.language.data.nodes.outerNames.length > 0;
  return !syntax.language.is("functions", home) || (assignmentsDeclare && !outerStatements.some(isNamedAsOuter));
}

//   { let a; { a = 1 } }              its home becomes the block of the `let`
//   let a; function f() { a = 1 }     its home stays f, and its outer home is the file
//   def f(): global a; a = 1          the same
//   def f(): a = 1                    a name of its own
export function placeAssignments(syntax: Syntax, namesakes: Binding[], outerStatements: Node[]): void {
  const declarations = new Set(namesakes.filter((binding) => declares(syntax, binding, outerStatements)));
  const byHome = new Map<Node, Binding[]>();
  for (const declaration of declarations) cached(byHome, declaration.home, () => []).push(declaration);
  for (const assignment of namesakes.filter((binding) => !declarations.has(binding))) {
    const isOwner = (node: Node): boolean =>
      byHome
        .get(node)
        ?.some(({ holdsFrom }) => holdsFrom <= assignment.name.start || !contains(assignment.home, node)) ?? false;
    const owner = [...upFrom(assignment.name)].find(isOwner) ?? syntax.root;
    if (contains(assignment.home, owner)) assignment.home = owner;
    else assignment.outerHome = owner;
  }
}
