import { resolve } from "node:path";
import { Refusal } from "../audit/refusal";
import type { Repository } from "../evidence/repository";
import { isOwnClone } from "../host/clones";
import { annotationsOf } from "./annotations";
import { auditsAt, cloneAt, cloneFor, likelyClone, openAudit, type RepoOption } from "./inputs";
import { type Outcome, outcomeOf } from "./outcome";
import { countOf } from "./result";
import { sarifOf } from "./sarif";
import { summaryOf } from "./summary";
import { COULD_NOT_RUN, complain, FAILED, progressReporter } from "./terminal";
import { changeText, cloneText, closingText, reportText } from "./text";

interface CheckOptions extends RepoOption {
  format: "text" | "json" | "sarif" | "markdown" | "github";
  strict?: boolean;
  verbose?: boolean;
  base?: string;
}

const asJson = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
const asMarkdown = (outcomes: Outcome[]): string => outcomes.map(summaryOf).join("\n");

function closing(outcomes: Outcome[], format: CheckOptions["format"], refusals: number): string {
  const results = outcomes.map(({ result }) => result);
  if (format === "json") return asJson({ audits: results });
  if (format === "sarif") return asJson(sarifOf(outcomes));
  if (format === "markdown") return asMarkdown(outcomes);
  return (format === "github" ? outcomes.map(annotationsOf).join("") : "") + closingText(results, refusals);
}

async function commitsBehind({ checked: { verdicts } }: Outcome, clone: Repository): Promise<number | null> {
  const [pin, head] = [verdicts.pin?.commit, await clone.resolve("HEAD").catch(() => undefined)];
  return (pin && head ? await clone.commitsAfter(pin, head).catch(() => undefined) : undefined) ?? null;
}

export async function checkCommand(paths: string[], options: CheckOptions): Promise<void> {
  if (options.repo !== undefined) cloneAt(options.repo);
  for (const folder of options.clones ?? []) cloneAt(folder);
  let refusals = 0;
  // One bad argument does not keep the others from being checked.
  const refused = (error: unknown): never[] => {
    if (!(error instanceof Refusal)) throw error;
    complain(error.message);
    refusals++;
    return [];
  };
  const found = (await Promise.all(paths.map((path) => auditsAt(path).catch(refused)))).flat();
  const distinct = [...new Map(found.map((each) => [resolve(each.path), each])).values()];
  const files = distinct.flatMap((each) => (each.kind === "audit" ? each.path : refused(new Refusal(each.message))));

  const outcomes: Outcome[] = [];
  const progress = progressReporter(files.length);
  for (const [index, file] of files.entries()) {
    progress(index, file);
    try {
      const prepared = likelyClone(file, options).prepare();
      const reading = openAudit(file);
      // With the listing at hand the searches start at once, and run while the citations are checked.
      await prepared;
      const clone = await cloneFor(file, reading, options);
      const outcome = await outcomeOf(file, reading, clone, options.base);
      if (files.length > 1) outcome.result.commitsBehind = await commitsBehind(outcome, clone);
      outcomes.push(outcome);
      progress(index + 1);
      if (options.format !== "text") continue;
      if (!isOwnClone(clone, file)) process.stdout.write(cloneText(outcome.result, clone.root));
      process.stdout.write(
        outcome.gate ? changeText(outcome) : reportText(outcome, { ...options, withScoreTable: files.length === 1 }),
      );
    } catch (error) {
      refused(error);
    }
  }

  const results = outcomes.map(({ result }) => result);
  const fails = countOf(results, "error") > 0 || (options.strict && countOf(results, "warning") > 0);
  process.exitCode = refusals > 0 ? COULD_NOT_RUN : fails ? FAILED : 0;
  if (results.length > 0) process.stdout.write(closing(outcomes, options.format, refusals));
}
