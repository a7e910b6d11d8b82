import { resolve } from "node:path";
import { check } from "../actions/check";
import { Refusal } from "../audit/refusal";
import { isOwnClone } from "../host/clones";
import { auditsAt, cloneAt, cloneFor, likelyClone, openAudit, type RepoOption } from "./inputs";
import { countOf, type Result, resultOf } from "./result";
import { sarifOf } from "./sarif";
import { COULD_NOT_RUN, complain, FAILED, progressReporter } from "./terminal";
import { cloneText, closingText, reportText } from "./text";

interface CheckOptions extends RepoOption {
  format: "text" | "json" | "sarif";
  strict?: boolean;
}

export async function checkCommand(paths: string[], options: CheckOptions): Promise<void> {
  if (options.repo !== undefined) cloneAt(options.repo);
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

  const results: Result[] = [];
  const progress = progressReporter(files.length);
  for (const [index, file] of files.entries()) {
    progress(index, file);
    try {
      const prepared = likelyClone(file, options).prepare();
      const reading = openAudit(file);
      // With the listing at hand the searches start at once, and run while the citations are checked.
      await prepared;
      const clone = await cloneFor(file, reading, options);
      const checked = await check(reading, clone);
      const result = resultOf(file, checked);
      results.push(result);
      progress(index + 1);
      if (options.format !== "text") continue;
      if (!isOwnClone(clone, file)) process.stdout.write(cloneText(result, clone.root));
      process.stdout.write(reportText(result, checked, files.length === 1));
    } catch (error) {
      refused(error);
    }
  }

  const fails = countOf(results, "error") > 0 || (options.strict && countOf(results, "warning") > 0);
  process.exitCode = refusals > 0 ? COULD_NOT_RUN : fails ? FAILED : 0;
  if (results.length === 0) return;
  if (options.format === "text") process.stdout.write(closingText(results, refusals));
  else
    process.stdout.write(
      `${JSON.stringify(options.format === "json" ? { audits: results } : sarifOf(results), null, 2)}\n`,
    );
}
