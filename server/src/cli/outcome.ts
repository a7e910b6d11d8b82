// One audit's check, as the outputs need it.

import { join, relative } from "node:path";
import { check } from "../actions/check";
import { checkChange, type Gate } from "../actions/gate";
import { affectedClaims } from "../actions/gate/affected";
import { auditAtBase, mergeBaseWith } from "../actions/gate/base";
import type { Reading } from "../audit/editor";
import type { Problem } from "../audit/problem";
import type { Clone } from "../host/clone";
import { isOwnClone } from "../host/clones";
import { pathWithin, realPath, withSlashes } from "../host/location";
import { findProblems } from "../rules";
import type { Checked } from "../rules/rule";
import { type Result, type ResultProblem, resultOf } from "./result";

export interface Outcome {
  result: Result;
  checked: Checked;
  /** With `--base`. */
  gate?: Gate;
  /** The problems that no claim to review stands for. */
  others: ResultProblem[];
  /** As a code host names the audit, and a path of the repository: from the root, where the audit is kept in its clone. */
  auditFile: string;
  sourceFile(path: string): string;
}

async function gateOf(path: string | undefined, reading: Reading, clone: Clone, revision: string): Promise<Gate> {
  const base = await mergeBaseWith(clone, revision);
  // An audit that is kept elsewhere is no part of the change.
  const earlier = path === undefined ? reading : await auditAtBase(clone, base, path, reading);
  return checkChange(reading, earlier, clone, base);
}

export async function outcomeOf(
  file: string,
  reading: Reading,
  clone: Clone,
  base: string | undefined,
): Promise<Outcome> {
  const inClone = isOwnClone(clone, file) ? pathWithin(clone.root, realPath(file)) : undefined;
  const gate = base === undefined ? undefined : await gateOf(inClone, reading, clone, base);
  const checked = gate?.checked ?? (await check(reading, clone));
  const problems = gate?.problems ?? findProblems(checked);
  const { affected, explained } = gate ?? affectedClaims(checked, problems);
  const fromHere = (path: string): string => withSlashes(relative(realPath("."), join(clone.root, path))) || ".";
  const flags = isOwnClone(clone, file) ? [] : ["--repo", fromHere(".")];
  const result = resultOf(file, { checked, problems, affected, gate, flags });
  const others = result.problems.filter((_, index) => !explained.has(problems[index] as Problem));
  const sourceFile = (path: string): string => (inClone === undefined ? fromHere(path) : path);
  return { result, checked, gate, others, auditFile: inClone ?? result.file, sourceFile };
}
