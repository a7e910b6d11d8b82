import { createRequire } from "node:module";
import { Command, CommanderError, Option } from "commander";
import { version } from "../../../package.json";
import { EXPORT_TARGETS } from "../actions/export-targets";
import { messageOf, Refusal } from "../audit/refusal";
import { TARGET_FORMS } from "../audit/target-examples";
import { cannot, codeOf } from "../host/file-errors";
import { failOnShortOutput } from "../host/standard-output";
import { COULD_NOT_RUN, complain } from "./terminal";

const repo = (): Option => new Option("--repo <dir>", "the audited repository (default: the one that holds the audit)");
const program = new Command("auditlens")
  .description("Write and verify evidence-backed Defense-in-Depth audits.")
  .version(version)
  .exitOverride();

// Each command is loaded when it is run: start-up is a good part of a check's time.
program
  .command("check")
  .description("check audits against their pinned commits and the working tree")
  .argument("[audit-or-dir...]", "audits, or folders to look for them in", ["."])
  .addOption(repo())
  .addOption(
    new Option("--format <format>", "the form of the output")
      .choices(["text", "json", "sarif", "markdown", "github"])
      .default("text"),
  )
  .addOption(
    new Option("--clones <dir>", "a folder of clones, in which each audit's is looked for (may be repeated)")
      .argParser((folder, others: string[] = []) => [...others, folder])
      .conflicts("repo"),
  )
  .option("--base <rev>", "report only what has changed since the merge base with this revision")
  .option("--strict", "fail on warnings too")
  .option("--verbose", "list each citation that only moved or was reformatted")
  .action(async (paths, options) => (await import("./check")).checkCommand(paths, options));

program
  .command("diff")
  .description("compare two audits: levels, caps, claims, evidence and marks")
  .argument("<old>", "a file, or REV:PATH")
  .argument("<new>", "a file, or REV:PATH")
  .addOption(repo())
  .addOption(
    new Option("--format <format>", "the form of the output").choices(["text", "json", "markdown"]).default("text"),
  )
  .action(async (old, fresh, options) => (await import("./diff")).diffCommand(old, fresh, options));

program
  .command("init")
  .description("write a new, unrated audit of HEAD")
  .argument("[file]", "a .md, .yaml or .json file (default: AUDIT.md at the repository's root)")
  .addOption(repo())
  .action(async (file, options) => (await import("./write")).initCommand(file, options));

program
  .command("fix")
  .description("recompute an audit's derived figures in place")
  .argument("<audit>")
  .addOption(repo())
  .action(async (file, options) => (await import("./write")).fixCommand(file, options));

program
  .command("repin")
  .description("move an audit to another commit, holding back the evidence that changed")
  .argument("<audit>")
  .addOption(repo())
  .option("--to <rev>", "the commit to move to (default: HEAD, less the commits that change only audits)")
  .option("--dry-run", "print the change as a diff, and write nothing")
  .action(async (file, options) => (await import("./write")).repinCommand(file, options));

program
  .command("review")
  .description("record that you have read a claim and its evidence, as the working tree has it")
  .argument("<audit>")
  .argument("<target>", `${TARGET_FORMS}; or prose, for the mentions outside those`)
  .addOption(new Option("--confirm", "the evidence supports the claim").conflicts(["dispute", "clear"]))
  .addOption(new Option("--dispute", "it does not").conflicts("clear"))
  .addOption(new Option("--clear", "remove the claim's mark").conflicts(["comment", "by"]))
  .option("--comment <text>", "what you found")
  .option("--by <name>", "the reviewer (default: git's user.name)")
  .addOption(repo())
  .action(async (file, target, options) => (await import("./review")).reviewCommand(file, target, options));

program
  .command("export")
  .description("write an audit in another form")
  .argument("<audit>")
  .addOption(new Option("--to <form>", "the form to write").choices(Object.keys(EXPORT_TARGETS)).makeOptionMandatory())
  .option("-o, --output <file>", "the file to write (default: standard output)")
  .addOption(repo())
  .action(async (file, options) => (await import("./export")).exportCommand(file, options));

program
  .command("lsp")
  .description("run the language server on standard input and output")
  .option("--stdio", "accepted for clients that pass it")
  .option("--clientProcessId <pid>", "exit when this process does")
  .action(() => {
    createRequire(__filename)("./server.js");
  });

failOnShortOutput();
process.stdout.on("error", (error) => {
  // A reader such as `head` may close the pipe early.
  if (codeOf(error) === "EPIPE") process.exit();
  complain(cannot("write", "to standard output", error).message);
  process.exit(COULD_NOT_RUN);
});

program.parseAsync().catch((error: unknown) => {
  if (!(error instanceof CommanderError))
    complain(error instanceof Refusal || !(error instanceof Error) ? messageOf(error) : (error.stack ?? error.message));
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : COULD_NOT_RUN;
});
