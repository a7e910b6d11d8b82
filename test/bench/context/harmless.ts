// Edits that leave cited code doing what it did. Each says by how many lines it moves the citation.
import { countOf, holds, wholeWord } from "./source";

/** The statement of the file that holds the cited lines, with the attributes and comments above it. */
function topOf(scene) {
  let top = scene.around.at(-2);
  while (/attribute_item|comment/.test(top.previousSibling?.type ?? "")) top = top.previousSibling;
  return top;
}

function beforeStatement(scene, line) {
  const isPlainStatement = scene.opening && scene.opening.previousSibling?.type !== "attribute_item";
  return isPlainStatement && scene.insertBefore(scene.opening, [line]);
}

function afterStatements(scene, line) {
  const last = scene.statements.at(-1);
  const isInBody = scene.opening && holds(scene.function, last.parent);
  return isInBody && last.nextNamedSibling && scene.insertAfter(last, [line]);
}

function renameWithCallers(scene) {
  const { name, users } = scene.uniqueFunction() ?? {};
  if (!name || countOf(name, scene.cited) > 0) return undefined;
  const writes = users.map(([path, text]) => [path, text.replace(wholeWord(name), `${name}Anew`)]);
  return { writes: Object.fromEntries(writes), shift: 0 };
}

/** Another function of the file, which neither holds the cited lines nor is within them, gets an early return. */
function editOtherFunction(scene) {
  const bodies = scene.root
    .descendantsOfType(scene.dialect.functions)
    .filter((node) => node.childForFieldName("name") && !scene.isCited(node))
    .map((node) => node.childForFieldName("body"));
  const first = scene.pick(bodies)?.firstNamedChild;
  return (
    first &&
    scene.startsLine(first) &&
    scene.insert(first.startPosition.row, scene.dialect.guarded("return"), scene.padOf(first))
  );
}

export const HARMLESS = {
  "a comment above": (scene) =>
    scene.isCited(scene.statements[0]) &&
    scene.insertBefore(scene.statements[0], [`${scene.dialect.comment} return early?`]),
  "a header comment": (scene) => scene.insert(0, [`${scene.dialect.comment} A licence.`, ""]),
  "a log line before": (scene) => beforeStatement(scene, scene.dialect.log),
  "a log line after": (scene) => afterStatements(scene, scene.dialect.log),
  "a new local name": (scene) => beforeStatement(scene, scene.dialect.local),
  "a new function above": (scene) =>
    !scene.is("imports", topOf(scene)) && scene.insertBefore(topOf(scene), [...scene.dialect.neighbour, ""]),
  "a new function below": (scene) => scene.insert(scene.lines.length, scene.dialect.neighbour),
  "a return in another function": editOtherFunction,
  "a new import": (scene) => scene.insertAfterImports([scene.dialect.newImport]),
  "a rename with its callers": renameWithCallers,
};
