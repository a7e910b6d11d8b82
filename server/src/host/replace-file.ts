// Gives a regular file a new content: all of it, or none.
import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  fsyncSync,
  ftruncateSync,
  openSync,
  renameSync,
  type Stats,
  statSync,
  truncateSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { whileLocked } from "./write-lock";

function withOpen(path: string, use: (descriptor: number) => void): void {
  const descriptor = openSync(path, "r+");
  try {
    use(descriptor);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** A rename asks only for the folder's permission, and root is refused nothing. */
function refuseReadOnly(path: string, { mode }: Stats): void {
  if (!(mode & constants.S_IWUSR)) throw new Error("it is read-only");
  accessSync(path, constants.W_OK);
}

function copyOwnerAndMode(descriptor: number, { uid, gid, mode }: Stats): void {
  const UNCHANGED = -1;
  const steps = [
    () => fchownSync(descriptor, UNCHANGED, gid),
    () => fchownSync(descriptor, uid, UNCHANGED),
    () => fchmodSync(descriptor, mode),
  ];
  for (const step of steps) {
    try {
      step();
    } catch {
      // Only root may give a file away, and some disks have neither owners nor modes.
    }
  }
}

/** The part that needs new space goes first, while it can still be taken back. */
function overwrite(path: string, bytes: Buffer, oldSize: number): void {
  withOpen(path, (descriptor) => {
    const write = (from: number, to: number): void => {
      for (let at = from; at < to; ) at += writeSync(descriptor, bytes, at, to - at, at);
    };
    try {
      write(oldSize, bytes.length);
    } catch (error) {
      ftruncateSync(descriptor, oldSize);
      throw error;
    }
    write(0, Math.min(oldSize, bytes.length));
    ftruncateSync(descriptor, bytes.length);
  });
}

/** The path must not be a symbolic link. `confirm` runs last, under the lock, and throws to leave the file alone. */
export function replaceFile(path: string, bytes: Buffer, confirm: () => void): Promise<void> {
  return whileLocked(path, (staging) => {
    const old = statSync(path, { throwIfNoEntry: false });
    if (old) refuseReadOnly(path, old);
    withOpen(staging, (descriptor) => {
      if (old) copyOwnerAndMode(descriptor, old);
      writeFileSync(descriptor, bytes);
    });
    confirm();
    if (!old || old.nlink <= 1) return renameSync(staging, path);
    // A rename would leave the file's other names with the old text. The staged copy has shown that the new one fits.
    truncateSync(staging);
    overwrite(path, bytes, old.size);
  });
}
