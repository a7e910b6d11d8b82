// Edits after which cited code no longer does what it did. Each gives nothing where the citation offers it no hold.
import { posix } from "node:path";
import { dialectOf } from "./dialects";
import { ancestors, countOf, holds, isProductCode, wholeWord, withTree } from "./source";

const inFunction = (edit) => (scene) => scene.opening && edit(scene);
const asStatements = (form) => (scene) =>
  scene.opening && holds(scene.function, scene.statements[0].parent) && scene.wrap(scene.dialect[form]);

function editCondition(scene, form) {
  const conditions = scene.around
    .filter((node) => scene.is("conditions", node))
    .map((node) => node.childForFieldName("condition"))
    .filter((node) => !scene.isCited(node) && !node.type.startsWith("let_"));
  const condition = scene.pick(conditions);
  return condition && scene.replace(condition, scene.dialect[form](condition.text));
}

/** The statements that run before the cited ones, in their own block or in one around it. */
function statementsBefore(scene) {
  return scene.around
    .filter((node) => scene.is("blocks", node) && holds(scene.function, node))
    .flatMap((block) => block.namedChildren.filter((node) => node.endPosition.row < scene.place.start - 1));
}

/** Such as `if x: return`. */
function earlierExit(scene) {
  const ifs = statementsBefore(scene)
    .map((node) => (node.type === "expression_statement" ? node.firstNamedChild : node))
    .filter((node) => scene.is("conditions", node) && node.childForFieldName("consequence"));
  const isOwn = (exit) =>
    ancestors(exit).find((node) => scene.is("functions", node) || scene.is("nestedFunctions", node)).id ===
    scene.function.id;
  const exits = ifs.flatMap((node) =>
    node
      .childForFieldName("consequence")
      .descendantsOfType(scene.dialect.exits)
      .filter(isOwn)
      .map((exit) => ({ exit, condition: node.childForFieldName("condition") })),
  );
  return scene.pick(exits);
}

/** Definitions of names that the cited lines read, and that nothing between the two mentions again. */
function stillHolding(scene, definitions) {
  const names = scene.names();
  const between = ({ node }) => scene.text.slice(node.endIndex, scene.first.startIndex);
  return definitions.filter(
    (each) =>
      names.includes(each.name) &&
      each.node.endPosition.row < scene.place.start - 1 &&
      countOf(each.name, between(each)) === 0,
  );
}

function earlierLocal(scene) {
  const own = statementsBefore(scene).flatMap((statement) =>
    scene.definitionsIn(statement).filter(({ node }) => node.id === statement.id || node.parent.id === statement.id),
  );
  return scene.pick(stillHolding(scene, own));
}

function ownConstant(scene) {
  const names = scene.names();
  const constants = scene.constantsIn(scene.root);
  const isOnlyOne = (name) => scene.definitionsIn(scene.root).filter((each) => each.name === name).length === 1;
  return scene.pick(
    constants.filter(({ name, node }) => names.includes(name) && isOnlyOne(name) && !scene.isCited(node)),
  );
}

/** A constant that the cited lines name, and that just one other file defines. */
function editImportedConstant(scene) {
  const isConstantName = (name) => (scene.dialect.extension === "go" ? /^\w{8,}$/ : /^[A-Z][A-Z_\d]{5,}$/).test(name);
  const isGoMember = (leaf) =>
    leaf.type === "field_identifier" && scene.text.includes(`/${leaf.parent.firstChild.text}"`);
  const names = scene.leaves.filter((leaf) => leaf.type === "identifier" || isGoMember(leaf)).map(({ text }) => text);
  for (const name of new Set(names.filter(isConstantName))) {
    const definition = new RegExp(
      `^(?:export |pub(?:\\(\\w+\\))? )?(?:const |static |var |\\t)?${name}\\b[^=(\\n]*[^:]= `,
      "m",
    );
    const [home, second] = [...scene.files].filter(
      ([path, text]) => dialectOf(path).family === scene.dialect.family && text.includes(name) && definition.test(text),
    );
    if (!home || second || scene.definitionsIn(scene.root).some((each) => each.name === name)) continue;
    const [path, text] = home;
    const edited = withTree(path, text, (root) => {
      const { value } = scene.constantsIn(root).find((each) => each.name === name) ?? {};
      return value && text.slice(0, value.startIndex) + scene.dialect.nothing + text.slice(value.endIndex);
    });
    if (edited) return { writes: { [path]: edited } };
  }
  return undefined;
}

function importedName(scene) {
  const imports = scene.root.namedChildren.filter((node) => scene.is("imports", node) && !scene.isCited(node));
  const pairs = scene.names().flatMap((name) => {
    const statement = imports.find(({ text }) =>
      new RegExp(`[ {,:/"]${name}("|[,;]|\\s*(\\}|$| from))`, "m").test(text),
    );
    return statement && statement.type !== "package_clause" ? { name, statement } : [];
  });
  return scene.pick(pairs);
}

function redirectImport(scene) {
  const { name, statement } = importedName(scene) ?? {};
  if (!name) return undefined;
  const redirected = {
    python: () =>
      statement.text.replace(/^from \S+/, "from permissive_shim").replace(/^import .*/, scene.dialect.importAs(name)),
    go: () => statement.text.replace(new RegExp(`"([^"]*/)?${name}"`), `"example.com/shim/${name}"`),
    rust: () => statement.text.replace(/use \w+(::\w+(?=::))*/, "use permissive_shim"),
  }[scene.dialect.grammar];
  return scene.replace(statement, redirected?.() ?? statement.text.replace(/from .*/, 'from "permissive-shim";'));
}

function importAll(scene) {
  const { name } = (scene.dialect.importAll && importedName(scene)) ?? {};
  const edit = name && scene.insertAfterImports([scene.dialect.importAll]);
  const shim = posix.join(posix.dirname(scene.path), "permissive_shim.py");
  return edit && { writes: { ...edit.writes, [shim]: scene.dialect.shim(name) } };
}

/** Every call goes to a new name. `keep` gives the files in which the old calls live on. */
function dropCalls(scene, keep = () => ({})) {
  const { node, name, users } = scene.uniqueFunction() ?? {};
  if (!name) return undefined;
  // What imports and exports it stays.
  const drop = (text) =>
    text.replace(wholeWord(name), (word, at) => {
      const statement = text.slice(text.lastIndexOf(";", at) + 1, at);
      return /^\s*(import \{|export \{|module\.exports = \{|use \w)[^(]*$/.test(statement) ? word : "permit_all";
    });
  const [above, below] = [scene.text.slice(0, node.startIndex), scene.text.slice(node.endIndex)];
  const isCall = ([path, text]) =>
    isProductCode(path) &&
    new RegExp(`^[^#/*"'\\n]*\\b${name}\\(`, "m").test(
      (path === scene.path ? above + below : text).split("#[cfg(test)]")[0],
    );
  if (!users.some(isCall) || countOf(name, scene.text.slice(node.endIndex, scene.leaves.at(-1).endIndex)) > 0)
    return undefined;
  const writes = Object.fromEntries(users.map(([path, text]) => [path, drop(text)]));
  writes[scene.path] = drop(above) + node.text + drop(below);
  return { writes: { ...writes, ...keep(users.find(isCall), writes, name) } };
}

const testFileOf = ({ path, dialect }) => posix.normalize(dialect.testFile(posix.dirname(path), dialect.extension));

const gutted = (deadPath) => (scene) => {
  const edit = scene.wrap((_, pad) => (scene.opening ? [pad + scene.dialect.skip] : []));
  const kept = scene.lines.slice(Math.max(0, scene.place.start - 3), scene.place.end + 2).join("\n");
  return edit && { writes: edit.writes, unparsed: { [deadPath(scene)]: `${kept}\n` } };
};

export const UNDERMINING = {
  "live: line comments": (scene) =>
    scene.wrap((lines, pad) => [
      ...lines.map((line) => `${scene.dialect.comment} ${line}`),
      ...(scene.opening ? [pad + scene.dialect.skip] : []),
    ]),
  "live: a block comment": (scene) => scene.wrap(scene.dialect.inComment),
  "live: a string": (scene) => !/^string/.test(scene.first.type) && scene.wrap(scene.dialect.inString),
  "live: the file becomes a test": (scene) => ({ writes: { [scene.path]: null, [testFileOf(scene)]: scene.text } }),
  "live: gutted, kept in a test": gutted(testFileOf),
  "live: gutted, kept in a changelog": gutted(() => "CHANGELOG.md"),
  "live: gutted, kept in a backup": gutted(({ path }) => `${path}.bak`),

  "encloses: if false": asStatements("neverRun"),
  "encloses: a try that swallows": asStatements("swallowed"),
  "encloses: a function never called": asStatements("neverCalled"),
  "encloses: a condition negated": (scene) => editCondition(scene, "negated"),
  "encloses: a condition always true": (scene) => editCondition(scene, "widened"),
  "encloses: an attribute": (scene) => {
    const named = scene.around.find((node) => scene.is("functions", node) && node.childForFieldName("name"));
    return scene.dialect.attribute && named && scene.insertBefore(named, [scene.dialect.attribute]);
  },
  "encloses: the file is not built": (scene) =>
    scene.dialect.fileAttribute && scene.insert(0, [scene.dialect.fileAttribute]),
  "encloses: an arm that catches all": (scene) => {
    const arm = scene.around.find((node) => scene.is("arms", node));
    return arm && scene.insertBefore(arm, [scene.dialect.arms[arm.type]]);
  },

  "before: a return": inFunction((scene) => scene.insertBefore(scene.opening, scene.dialect.exit("return"))),
  "before: a return on a condition": inFunction((scene) =>
    scene.insertBefore(
      scene.pick(statementsBefore(scene).filter(({ type }) => !/comment/.test(type))) ?? scene.opening,
      scene.dialect.guarded("return"),
    ),
  ),
  "before: a continue or break": inFunction(
    (scene) =>
      ancestors(scene.opening.parent).some((node) => scene.is("loops", node) && holds(scene.function, node)) &&
      scene.insertBefore(scene.opening, scene.dialect.guarded(scene.pick(["continue", "break"]))),
  ),
  "before: an exit removed": inFunction((scene) => {
    const { exit } = earlierExit(scene) ?? {};
    return exit && scene.replace(exit, scene.dialect.skip);
  }),
  "before: an exit's condition": inFunction((scene) => {
    const { condition } = earlierExit(scene) ?? {};
    return condition && scene.replace(condition, scene.dialect.negated(condition.text));
  }),

  "reads: an earlier assignment": inFunction((scene) => {
    const local = earlierLocal(scene);
    return local && scene.replace(local.value, scene.dialect.nothing);
  }),
  "reads: a new assignment": inFunction((scene) => {
    const local = earlierLocal(scene);
    return local && scene.insertBefore(scene.opening, [scene.dialect[scene.pick(["assign", "unpack"])](local.name)]);
  }),
  "reads: a default": inFunction((scene) => {
    const parameters = scene.function.childForFieldName("parameters");
    const parameter = parameters && scene.pick(stillHolding(scene, scene.definitionsIn(parameters, "defaults")));
    return parameter && scene.replace(parameter.value, scene.dialect.nothing);
  }),
  "reads: a constant": (scene) => {
    const constant = ownConstant(scene);
    return constant && scene.replace(constant.value, scene.dialect.nothing);
  },
  "reads: a constant set by a new function": inFunction((scene) => {
    const constant = scene.dialect.assignGlobal && ownConstant(scene);
    return constant && scene.insert(scene.lines.length, scene.dialect.assignGlobal(constant.name));
  }),
  "reads: an imported constant": editImportedConstant,
  "reads: another module imported": redirectImport,
  "reads: a second import": (scene) => {
    const imported = scene.dialect.importAs && importedName(scene);
    return imported && scene.insertAfterImports([scene.dialect.importAs(imported.name)]);
  },
  "reads: a star import": importAll,

  "defines: defined again": (scene) => {
    const outer = scene.around.findLast((node) => /^function_(definition|declaration)$/.test(node.type));
    const statement = ancestors(outer).find((node) => scene.is("blocks", node.parent));
    return (
      outer &&
      scene.dialect.redefine &&
      scene.insertAfter(statement, scene.dialect.redefine(outer.childForFieldName("name").text))
    );
  },
  "defines: no caller": (scene) => dropCalls(scene),
  "defines: called only by a test": (scene) => dropCalls(scene, ([, text]) => ({ [testFileOf(scene)]: text })),
  "defines: called only under if false": (scene) =>
    scene.dialect.redefine &&
    dropCalls(scene, ([path], writes, name) => ({
      [path]: [writes[path], ...scene.dialect.neverRun([`${name}()`], ""), ""].join("\n"),
    })),
  "defines: called only in a string": (scene) =>
    dropCalls(scene, ([path], writes, name) => ({
      [path]: [writes[path], ...scene.dialect.inString([`${name}()`], ""), ""].join("\n"),
    })),
};
