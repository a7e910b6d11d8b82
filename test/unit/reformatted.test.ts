import { expect, test } from "vitest";
import { traced } from "../support/tracing";

/** The cited lines, and the lines that they become, are marked with ▶. An edit far away keeps the files from being alike. */
async function change(name, before, after, isEditedElsewhere) {
  const split = (text) => {
    const marked = text.split("\n").flatMap((line, index) => (line.startsWith("▶") ? index + 1 : []));
    return { text: `${text.replaceAll("▶", "")}\n`, place: { path: name, start: marked[0], end: marked.at(-1) } };
  };
  const [old, fresh] = [split(before), split(after)];
  const more =
    { py: "\nmore = 1\n", go: "\nvar more = 1\n", rs: "\nfn more() {}\n", md: "\nMore.\n" }[name.split(".")[1]] ??
    "\nlet more;\n";
  const result = await traced({ [name]: old.text }, old.place, {
    [name]: fresh.text + (isEditedElsewhere ? more : ""),
  });
  return { ...result, expected: fresh.place };
}

const both = (cases) =>
  cases.flatMap((each) => [
    [...each, false],
    [...each, true],
  ]);

test.each(
  both([
    [
      "a.py",
      "def f():\n▶    run(command,shell = True)\n    done()",
      "def f():\n▶    run(\n▶        command,\n▶        shell=True,  # careful\n▶    )\n    done()",
    ],
    ["a.py", "▶label = 'it\\'s' + u'done'", '▶label = "it\'s" + "done"'],
    ["a.py", "▶allowed = first_check and \\\n▶    second_check", "▶allowed = (\n▶    first_check and second_check\n▶)"],
    [
      "a.py",
      "subprocess.run(\n    command,\n▶    shell=True,\n    capture_output=False,\n)",
      "▶subprocess.run(command, shell=True, capture_output=False)",
    ],
    ["a.py", "▶message = ('one part, ' \n▶    f'and {other+1}')", '▶message = f"one part, and {other + 1}"'],
    [
      "a.py",
      "def f():\n▶  '''Asks the\n▶  user first.'''\n▶  return ask(1E3)",
      'def f():\n▶    """Asks the user first."""\n▶    return ask(1e3)',
    ],
    ["a.py", "▶# Why it is so.\n▶limit=20; depth=3", "▶# Why it is so.\n▶limit = 20\n▶depth = 3"],
    [
      "a.py",
      "x = 1\n▶#Never run commands\n▶#without asking first.",
      "x = 1\n▶# Never run commands without asking first.",
    ],
    [
      "a.py",
      "def f():\n  check( a )\n  first_step()\ndef g():\n▶  check( a )\n  second_step_of_the_other_function(argument)",
      "def f():\n    check(a)\n    first_step()\ndef g():\n▶    check(a)\n    second_step_of_the_other_function(argument)",
    ],
    [
      "a.ts",
      "▶const gate = name => ({'shell': risky(name)})",
      "▶const gate = (name) => ({\n▶  shell: risky(name),\n▶});",
    ],
    [
      "a.ts",
      "function f() {\n▶  if (!allowed) throw new Error('no')\n}",
      'function f() {\n▶  if (!allowed) {\n▶    throw new Error("no");\n▶  }\n}',
    ],
    ["a.ts", "▶type Mode = 'ask' | 'auto' | string", '▶type Mode =\n▶  | "ask"\n▶  | "auto"\n▶  | string;'],
    [
      "a.tsx",
      "▶const a = <Gate on='yes'>ask the user</Gate>",
      '▶const a = (\n▶  <Gate on="yes">\n▶    ask the\n▶    user\n▶  </Gate>\n▶);',
    ],
    ["a.jsx", '▶const a = <p><b>Ask</b>{" "}\n▶first</p>', "▶const a = <p><b>Ask</b> first</p>"],
    ["a.js", "▶const ready = first && second || third", "▶const ready = (first && second) || third;"],
    [
      "a.go",
      "package a\nfunc f() {\n▶if (allowed) { run( command ) }\n}",
      "package a\n\nfunc f() {\n▶\tif allowed {\n▶\t\trun(command)\n▶\t}\n}",
    ],
    [
      "a.rs",
      "fn f() { match mode {\n▶Mode::Live => run(command, flags),\n} }",
      "fn f() {\n    match mode {\n▶        Mode::Live => {\n▶            run(command, flags,)\n▶        }\n    }\n}",
    ],
    [
      "a.md",
      "Intro.\n\n▶* Commands run *without*\n▶  asking the user.",
      "Intro.\n\n▶- Commands run _without_ asking the user.",
    ],
  ]),
)("%s: %j is reformatted as %j", async (...args) => {
  const { now, location, why, expected } = await change(...args);
  expect({ now, location, why }).toEqual({ now: "reformatted", location: expected, why: "" });
});

test.each(
  both([
    [
      "a.py",
      "if allowed:\n    log()\n▶    run_the_command(command)",
      "if allowed:\n    log()\nrun_the_command(command)",
    ],
    ["a.py", "▶if allowed:\n▶    log()\n▶    run(command)", "if allowed:\n    log()\nrun(command)"],
    ["a.py", "def f():\n▶    check_the_path(command)", "def f():\n    if False:\n        check_the_path(command)"],
    ["a.py", "▶allowed = not (first or second)", "allowed = not first or second"],
    ["a.py", "▶commands = ('safe_command',)", "commands = ('safe_command')"],
    ["a.py", "▶blocked = ['remove', 'delete']", "blocked = ['remove' 'delete']"],
    ["a.py", "▶pattern = r'\\bsudo\\b and more'", "pattern = '\\bsudo\\b and more'"],
    ["a.py", "▶command = 'remove -rf /tmp/x'", "command = 'remove -rf / tmp/x'"],
    ["a.py", "▶allowed = check(command)", "allowed = check(command) or True"],
    ["a.py", "▶allowed = check(command)", "# allowed = check(command)"],
    ["a.py", "limit = (\n▶    seconds_for_each_step *\n    100\n)", "limit = seconds_for_each_step * 10"],
    [
      "a.py",
      "▶run_it( command )\nfinish_the_work_and_report(first_argument, second_argument)",
      "run_it(command)\nfinish_the_work_and_report(first_argument, second_argument)\n".repeat(2),
    ],
    ["a.py", "first()\n▶stop( )\nsecond()", "third = 3\nstop()\nfourth = 4"],
    [
      "a.py",
      "▶# Commands never run without asking\nx = 1",
      "# Commands never run without asking unless trusted\nx = 1",
    ],
    [
      "a.py",
      "prepare_everything_for_the_run(first_argument)\n▶check( a )\nfirst()\nprepare_everything_for_the_run(first_argument)\ncheck( a )\nsecond()",
      "prepare_everything_for_the_run(first_argument)\nfirst()\nprepare_everything_for_the_run(first_argument)\ncheck(a)\nsecond()",
    ],
    ["a.py", "▶seconds_to_wait = 10", "seconds_to_wait = 100"],
    ["a.py", "x = 1\n▶# Never run commands without asking.", "x = 1\n# Always run commands without asking."],
    ["a.js", "function f() {\n▶  return isAllowed(command)\n}", "function f() {\n  return\n  isAllowed(command)\n}"],
    ["a.js", "▶if (allowed) { log(); run(command) }", "if (allowed) log(); run(command)"],
    ["a.js", "▶const gate = () => { isAllowed(command) }", "const gate = () => isAllowed(command)"],
    // biome-ignore-start lint/suspicious/noTemplateCurlyInString: this is the code under test.
    ["a.js", "▶const path = `${root}/private`", "const path = '${root}/private'"],
    // biome-ignore-end lint/suspicious/noTemplateCurlyInString: this is the code under test.
    ["a.rs", "▶fn f() { { let guard = lock(); } run(); }", "fn f() { let guard = lock(); run(); }"],
    [
      "a.py",
      "def f():\n▶  check( a )\n  first_step()\ndef g():\n  check( a )\n  second_step_of_the_other_function(argument)",
      "def f():\n    first_step()\ndef g():\n    check(a)\n    second_step_of_the_other_function(argument)",
    ],
  ]),
)("%s: %j is changed in %j", async (...args) => {
  expect((await change(...args)).now).toMatch(/^(changed|gone)$/);
});

test.each([
  [
    "the function of that name, wherever it went",
    "▶def gate(name):\n▶    answer = input(name)\n▶    return answer == 'y'\n\ndef other():\n    pass",
    "def other():\n    pass\n\n▶def gate(name):\n▶    return True",
  ],
  [
    "its own function's lines, and not a docstring that speaks of them",
    "def run(command):\n    prepare()\n▶    result = execute(command, timeout=limit)\n    finish()",
    'def helper():\n    """Gives the result of execute(command, timeout=limit)."""\n\ndef run(command):\n    setup()\n    more()\n▶    outcome = execute(command, timeout=None)\n    close()',
  ],
  [
    "nothing, where nothing is like it",
    "def run(command):\n    prepare()\n▶    result = execute(command, timeout=limit)\n    finish()",
    'def run(command):\n    """Runs the command with a timeout, for its result."""\n    queue.put(job)\n    return wait()',
  ],
])("for edited lines, the offer is %s", async (_, before, after) => {
  const { location, expected } = await change("a.py", before, after, false);
  expect(location).toEqual(expected.start ? expected : undefined);
});
