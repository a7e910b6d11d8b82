// What a search makes of a file whose content cannot be known, such as one in Git LFS. Only the name decides, so the
// answer is the same on a machine that has the content and on one that does not.
import { Refusal } from "../audit/refusal";
import { clip } from "../audit/values";
import { BINARY_NAME } from "../evidence/binary-formats";
import type { Unknowable } from "../evidence/repository";
import type { SearchPlan } from "../evidence/search-command";
import { describeNoText } from "../evidence/wording";

const READS_BINARY_FILES = /^--(text|binary|encoding=.*)$/;

export function placeholderFor(path: string): Buffer {
  return Buffer.from(BINARY_NAME.test(path) ? "\0" : "");
}

/** Whether the file's content could change what the search prints, if its filters let the file through. */
export function dependsOnContent({ output, filtering, paths }: SearchPlan, path: string): boolean {
  if (output.includes("--files")) return filtering.some((flag) => flag.startsWith("--max-filesize="));
  return !BINARY_NAME.test(path) || paths.includes(path) || filtering.some((flag) => READS_BINARY_FILES.test(flag));
}

export class UnknowableFile extends Refusal {
  constructor(
    readonly path: string,
    readonly kind: Unknowable,
    advice = "leave it out with -g or -t, or narrow the scope",
  ) {
    super(`${clip(path, 200)} ${describeNoText(kind)}; ${advice}`);
  }
}
