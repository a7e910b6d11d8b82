import type { Hit } from "../evidence/repository";
import { type Query, scan } from "./ripgrep";

export function scanTogether(
  folder: string,
  query: Query,
  rules: string,
  paths: string[],
  signal?: AbortSignal,
): Promise<Hit[]> {
  return scan(folder, query, rules, paths, signal);
}
