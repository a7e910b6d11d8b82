// What Audit Lens needs to know of a language, in terms of its tree-sitter grammar.
import * as z from "zod";

const words = z.array(z.string()).default([]);

/** Each entry is a node's `type`, `parent>type`, or `parent.field`. A token's type is its text. */
const nodes = words;

export const nodeRoles = z.strictObject({
  // What a formatter may change.
  comments: nodes,
  strings: nodes,
  /** Code within a string. */
  interpolations: nodes,
  /** Strings side by side, which are one. */
  concatenations: nodes,
  /** Text in which line breaks and indentation mean nothing. */
  prose: nodes,
  /** A string here means the same as the bare name. */
  keys: nodes,
  numbers: nodes,
  /** Tokens that may come and go. So may a comma that ends a list. */
  optional: nodes,
  /** Lists in which the comma after a single item is not optional, since `a,` is not `a`. */
  tuples: nodes,
  /** Nodes that may come and go where they hold only a quoted space, as `{" "}` does. */
  spacers: nodes,
  /** Nodes that only group their children. Their braces are optional. */
  transparent: nodes,

  // Structure.
  functions: nodes,
  classes: nodes,
  /** Literals whose keys are names. */
  records: nodes,
  /** The parts of a record that bring in the keys of another. */
  spreads: nodes,
  /** The part of a function or class that names the type which it belongs to, and the tokens that name types. */
  qualifiers: nodes,
  typeNames: nodes,
  /** Statement lists, and all else that ends the life of a `declarations` name. */
  blocks: nodes,
  /** Decorators and attributes. */
  attributes: nodes,
  /** Those that apply to the node that they are in. */
  innerAttributes: nodes,
  /** The parts that their parent may or may not run. The parent's other children are its condition. */
  branches: nodes,
  /** Nodes that are conditions although they have no `branches`, and the operators that make a node one. */
  conditionals: nodes,
  conditionOperators: nodes,
  /** Of two of these with one parent, at most one runs. */
  alternatives: nodes,
  /** The cases of a `match` or a `switch`, and handlers: the first that fits is taken. */
  arms: nodes,
  handlers: nodes,
  raises: nodes,
  returns: nodes,
  continues: nodes,
  breaks: nodes,
  loops: nodes,
  /** What a `break` leaves, besides a loop. */
  switches: nodes,

  // Names.
  /** Tokens that read or define a name, and those that can be only a member's or a key's. */
  names: nodes,
  memberNames: nodes,
  /** A name after one of these is a member. */
  accessors: nodes,
  /** Neither read nor defined: annotations, the names of arguments, and the like. */
  notNames: nodes,
  /** What is assigned to. The other children of its parent give the value. */
  targets: nodes,
  /** Targets that last to the end of their block, and not of their function. */
  declarations: nodes,
  /** Targets that hold before the place where they are written. */
  hoisted: nodes,
  /** Statements that let a function assign to an outer name. In a language that has them, other assignments declare. */
  outerNames: nodes,
  /** Parameters. One with a default is a target within these. */
  parameters: nodes,

  // Imports.
  imports: nodes,
  /** The module that the siblings are taken from. */
  importSources: nodes,
  importAliases: nodes,
  /** A name for the whole module. */
  importNamespaces: nodes,
  importWildcards: nodes,
  /** Each of these brings in one name. */
  importItems: nodes,
  /** Names that are only passed on, which is no use of them. */
  exports: nodes,
  /** The value that a module exports under the name `default`. */
  defaultExports: nodes,
});

export const languageSchema = z.strictObject({
  /** The file extensions for each grammar of `@vscode/tree-sitter-wasm`. */
  grammars: z.record(z.string(), z.array(z.string())),
  nodes: nodeRoles,
  /** The names by which a method reaches its own object, and the methods that set its fields up. */
  selfNames: words,
  constructors: words,
  /** Methods that change what they are called on. */
  mutators: words,
  /** Names that are used again and again for unrelated values. */
  scratchNames: words,
  /** Patterns: a comment that acts as an attribute of its file, and an attribute that keeps code out of the product. */
  directive: z.string().optional(),
  testAttribute: z.string().optional(),
  /** Patterns for the head of an arm that fits anything, and of a `switch` whose arms are conditions. */
  catchAll: z.string(),
  bareSwitch: z.string().optional(),
  modules: z.strictObject({
    /** Where a module may be, with `{}` for its path. With `{}/*`, it is all the files of a folder. */
    files: z.array(z.string()),
    /** A pattern for what is left out of a module's name. */
    ignored: z.string().optional(),
    separator: z.string(),
    /** Parts of a name that say only that the module is near by. */
    nearby: words,
    /** Functions that import a module. */
    loaders: words,
    /** The names taken from a module may be modules themselves. */
    nests: z.boolean().default(false),
    /** A module's name starts with the repository's own address, which no folder has. */
    hasAddress: z.boolean().default(false),
    /** The module that every file sees without an import. */
    implicit: z.string().optional(),
    /** A wildcard import replaces the names that were defined before it. */
    wildcardsReplace: z.boolean().default(false),
    /** Objects whose members are what the module exports. */
    exportObjects: words,
    /** `import a.b` defines `a`, and not `b`. */
    bindsFirstName: z.boolean().default(false),
  }),
});

export type LanguageData = z.infer<typeof languageSchema>;
export type NodeRole = keyof z.infer<typeof nodeRoles>;
