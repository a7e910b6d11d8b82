// Tells a mistyped mention from text that only has the shape of one.
import { memoize } from "../audit/memoize";
import type { Citation } from "../audit/model";
import { namesakes } from "./entries";
import type { Entries } from "./repository";

const EXTENSION = /\.(\p{L}\w*)$/u;

const extensionsIn = memoize((entries: Entries) => {
  const extensions = new Set<string>();
  entries.forEach((_, path) => {
    extensions.add(path.slice(path.lastIndexOf(".") + 1));
  });
  return extensions;
});

/**
 * For a reference that names no one file. `agent/nope.py:12` is meant as a mention where the repository has Python
 * files; `api.example.com:443` and `python:3` are not, and give nothing.
 */
export function filesMeantBy({ place, link, pathSpan }: Citation, entries: Entries): string[] | undefined {
  const isContinuation = pathSpan.start === pathSpan.end;
  const extension = link || isContinuation ? undefined : EXTENSION.exec(place.path)?.[1];
  if (!extension || !extensionsIn(entries).has(extension)) return undefined;
  return namesakes(entries, place.path).filter((path) => path.endsWith(`/${place.path}`));
}
