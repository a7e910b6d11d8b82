export const MEGABYTE = 1024 * 1024;

export const LIMITS = {
  auditBytes: 16 * MEGABYTE,
  yamlDepth: 32,
  yamlAliases: 1000,
  /** The text that all aliases together may stand for. */
  yamlAliasedBytes: 2 * MEGABYTE,
  citedFileBytes: 16 * MEGABYTE,
  /** A larger or deeper file is treated as having no grammar. */
  parsedFileBytes: 1 * MEGABYTE,
  syntaxDepth: 500,
  parseMilliseconds: 30_000,
  searchMilliseconds: 30_000,
  searchOutputBytes: 16 * MEGABYTE,
  /** What one search may write to the temporary folder to see a commit that is not checked out. */
  searchFiles: 100_000,
  searchFileBytes: 2048 * MEGABYTE,
  gitMilliseconds: 60_000,
  gitOutputBytes: 256 * MEGABYTE,
} as const;

export function printMegabytes(bytes: number): string {
  return `${Math.round(bytes / MEGABYTE)} MB`;
}
