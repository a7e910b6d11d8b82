/** Where the editor looks for audits by itself. Letter case does not count. */
export const AUDIT_GLOBS = [
  "**/{audit,*.audit,scorecard}.{md,markdown,yaml,yml,json}",
  "**/report.md",
  "**/audits/**/*.{md,markdown,yaml,yml,json}",
];
