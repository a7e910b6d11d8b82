// Cases for following code, in the notation that evidence/follow.ts explains. `|` separates files, and a file
// with no name is x.py. After the edit, brackets mark where the lines must be found; with none they are not intact.

const BLOCK = ["def launch(command):", "    return subprocess.run(command, shell=True)"];
const SPELLINGS = {
  X: BLOCK,
  "X'": [BLOCK[0], BLOCK[1].replace("True", "False")],
  "X-": [BLOCK[1]],
  X1: [BLOCK[0]],
  _: [""],
  "}": ["}"],
  pass: ["    pass"],
  "^pass": ["        pass"],
  "^}": ["    }"],
  end: ["end"],
  binary: ["\0"],
};

export function spell(word) {
  return SPELLINGS[word] ?? [`value_${word} = compute_${word}()`];
}

/** The files' texts, and the place in brackets. */
export function parseTree(notation) {
  const files = {};
  let place: { path: string; start: number; end?: number } | undefined;
  for (const part of notation.split("|")) {
    const [, path = "x.py", words] = /^\s*(?:(\S+):)?(.*)$/.exec(part);
    const lines = [];
    for (const word of words.match(/[[\]]|[^\s[\]]+/g) ?? []) {
      if (word === "[") place = { path, start: lines.length + 1 };
      else if (word === "]") place.end = lines.length;
      else lines.push(...spell(word));
    }
    files[path] = lines.map((line) => `${line}\n`).join("");
  }
  return { files, place };
}

const many = (count, words) => `${words} `.repeat(count);

export const CASES = {
  "in its file, in the diff's order": [
    ["a twin went, but the neighbours decide", "a [X] b c X d", "a [X] b"],
    ["one of two is left, with new neighbours", "a [X] b c X d", "e X f"],
    ["one of two is left, and the diff pairs it with the cited one", "a X b c [X] d", "e X f"],
    ["both are left, in their order", "a [X] b c X d", "e [X] f X g"],
    ["a short line that is the only one", "a [pass] b", "c d [pass] e"],
    ["a short line that is now one of two", "a [pass] b", "c d pass e pass f"],
    ["a short line that was one of two", "a [pass] b pass c", "d e pass f pass g"],
    ["a brace with new neighbours", "a [}] b", "c d } e"],
    ["a brace on the same line", "a [}] b", "c [}] d"],
    ["one of two with the same neighbours is left", "e a [X] b c a X b d", "f a X b g"],
    ["the twin is left", "a [X] b c X d", "c X d"],
    ["the twin is left, by the diff", "a [X] b X c d", "a b e X f"],
    ["the diff pairs only its brace", "a [pass }] b", "a pass e pass } f"],
    ["its lines in another order", "[X }]", "} X"],
    ["a brace under a new one", "[}] a", "} [}] a"],
    ["one of very many went", `a ${many(210, "X c")} d [X] b`, `a ${many(210, "X c")} d b`],
  ],
  "in its file, out of the diff's order": [
    ["distinct text moved alone", "a [X] b c d e", "a b c d e [X]"],
    ["one of two moved alone", "a [X] b X c d e", "a b c d e X"],
    ["a brace moved with its neighbours", "a [}] b c d e f g", "d e f g a [}] b"],
    ["a short line moved alone", "a [pass] b c d", "a b c d pass"],
    ["past a twin that shares a neighbour", "g a [X] b e a X d", "g b e a X d [X]"],
    ["past a twin with new neighbours", "a [X] b c X d g h i j", "a b c e X f g h i j [X]"],
    ["past very many twins", `g a [X] b ${many(210, "X c")} e a X d`, `g b ${many(210, "X c")} e a X d X`],
    ["two new places", "a [X] b c d e f g", "a b c d e X f X g"],
  ],
  edited: [
    ["with the old text in another file", "a [X] b", "a X' b | y.py: X"],
    ["with the old text further down", "a [X] b c d e", "a X' c d e X"],
    ["cut short, with the old text in another file", "a [X] b", "a X- b | y.py: X"],
    ["under a copy that the diff prefers", "a [X] b", "X a X' b"],
    ["between blank lines, under a copy", "a _ [X] _ b", "_ X _ a _ X' _ b"],
    ["and moved with its neighbours, with the old text in another file", "a [X] b c d e f", "c d e f a X' b | y.py: X"],
    ["by indenting a brace, with a copy further down", "a [}] b c d e", "a ^} b c d e a }"],
    ["but between other lines with the same text, so it has moved", "a e b c a [X] b", "a X' b c a b | y.py: [X]"],
    ["but replaced by other code, so it has moved", "a [X] b", "a c b | y.py: [X]"],
    ["but in a rewritten part, so it has moved", "a b [X] c d e g h f", "a X' f | y.py: [X]"],
  ],
  "in another file": [
    ["the only arrival", "a [X] b", "a b | y.py: [X]"],
    ["beside a twin", "a [X] b | y.py: c X d", "a b | y.py: c X d [X] e"],
    ["a twin moved within its file", "a [X] b | y.py: c X d e f", "a b | y.py: c d e f X"],
    ["a file that was binary", "a [X] b | y.py: binary", "a b | y.py: c d X"],
    ["its neighbour decides between two", "a [X] b c", "b c | y.py: a [X] | z.py: X"],
    ["two arrivals", "a [X] b", "a b | y.py: X | z.py: X"],
    ["two arrivals with its neighbour", "a [X] b c", "b c | y.py: a X | z.py: a X"],
    ["two arrivals, one with a common neighbour", "a [X] end b", "a b | y.py: X end | z.py: X"],
    ["a brace", "a [}] b", "a b | y.py: }"],
    ["a short line", "a [pass] b", "a b | y.py: pass"],
    ["a fork", "a [X] b", "a b | y.py: a X b c"],
    ["a backup of the whole file", "[X]", "c | y.py: X"],
    ["with its neighbours", "a [X] b c", "c | y.py: a [X] b"],
    ["with its neighbours, and a lone copy takes its place", "a [X] b", "X | y.py: a X b"],
    ["not a backup, while its neighbours are edited", "e f a [X] b g h", "e f c [X] d g h | y.py: e f a X b g h"],
    ["with its neighbours, half of which stay too", "a b c d [X] e f g h", "a b c d | y.py: a b c d [X] e f g h"],
    ["while its own file may still have it", "a [X] b c d e f g", "a b c d e X f X g | y.py: X"],
  ],
  "from a twin": [
    ["another file lost the text too", "a [X] b | y.py: c X d", "a b | y.py: c d | z.py: X"],
    ["another file lost the text, which is at a new place here", "a [X] b | y.py: c X d", "a b X | y.py: c d"],
    ["another file lost a short line", "a [pass] b | y.py: e pass f", "c [pass] d | y.py: e f"],
    ["it changed places with a twin", "a [X] b | y.py: c X d", "X | y.py: c d a X b"],
    [
      "a twin fits better, though its file has the text still",
      "a [X] b | y.py: a X b c",
      "| y.py: e X | z.py: a X b c",
    ],
    ["its own file lost the text twice", "a [X] b c X d", "a b c d | z.py: X"],
    ["a twin went, but the neighbours decide", "a [X] b e | y.py: c X d", "e | y.py: c d | z.py: a [X] b"],
    ["a twin moved in", "a [X] b | y.py: c X d", "c X d | y.py:"],
    ["a twin was copied in", "a [X] b e f g | y.py: c X d", "a b e f g c X d | y.py: c X d"],
    ["a twin was copied over it", "a [X] b | y.py: c X d", "c X d | y.py: c X d"],
    ["a twin's file was copied", "a [X] b | y.py: c X d", "a b | y.py: c X d | z.py: c X d"],
  ],
  "in a renamed file": [
    ["most lines are kept", "a [}] b c", "y.py: a [}] b e"],
    ["too little is kept", "a [}] b c d", "y.py: a } e f g"],
    ["mostly other code", "a [}]", "y.py: a } c d e f g h i"],
    ["two new files", "a [}] b", "y.py: a } b | z.py: a } b"],
    ["a look-alike that is not new", "a [}] b | y.py: a } b", "y.py: a } b c"],
    ["a closer look-alike went too", "a [X] b c d | y.py: a X b c e", "z.py: a X b c e"],
    ["a look-alike is still there", "a [}] b | y.py: a } b", "y.py: a } b c | z.py: a [}] b"],
    ["an identical file went too", "a [X] b | y.py: a X b", "z.py: a X b"],
    ["a more distant look-alike went too", "a [X] b c d | y.py: a X b c e", "z.py: a [X] b c d"],
    ["an identical file with another name went too", "a [X] b | y.py: a X b", "lib/x.py: a [X] b"],
  ],
};
