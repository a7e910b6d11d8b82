// The system's errors about a file, in plain words.
import { messageOf, Refusal } from "../audit/refusal";

const REASONS: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  EEXIST: "it already exists",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EISDIR: "it is a folder",
  ELOOP: "its symbolic links form a loop",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "it would exceed the limit on a file's size",
  EROFS: "the disk is read-only",
};

export const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? "";

export function cannot(verb: string, path: string, error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  return new Refusal(`Cannot ${verb} ${path}: ${REASONS[codeOf(error)] ?? messageOf(error)}.`);
}

export function explained<T>(verb: string, path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw cannot(verb, path, error);
  }
}
