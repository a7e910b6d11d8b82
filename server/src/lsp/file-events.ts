// Changes on disk, passed on at once when they are rare and in batches when a build or checkout floods them.
const QUIET_MILLISECONDS = 150;

export function throttled(flush: (files: string[]) => void): (files: string[]) => void {
  const waiting = new Set<string>();
  let timer: NodeJS.Timeout | undefined;
  const release = (): void => {
    const files = [...waiting];
    waiting.clear();
    timer = files.length > 0 ? setTimeout(release, QUIET_MILLISECONDS) : undefined;
    if (files.length > 0) flush(files);
  };
  return (files) => {
    for (const file of files) waiting.add(file);
    if (!timer) release();
  };
}
