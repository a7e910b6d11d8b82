import { resultOf } from "../../server/src/cli/result";
import { findProblems } from "../../server/src/rules";

/** A check as its JSON output has it. */
export const resultFor = (file, checked) =>
  resultOf(file, { checked, problems: findProblems(checked), affected: [], flags: [] });
