export const EXPORT_TARGETS = {
  markdown: { extension: "md", description: "The published report form" },
  html: { extension: "html", description: "One page to send or print, with the cited code and the review marks" },
  yaml: { extension: "yaml", description: "A scorecard to edit by hand" },
  json: { extension: "json", description: "A scorecard with SafetyCard's keys only" },
  summary: {
    extension: "txt",
    description: "SafetyCard's summary form: the name and each criterion's summary, with no score",
  },
  svg: { extension: "svg", description: "A score card for a README" },
} as const;

export type ExportTarget = keyof typeof EXPORT_TARGETS;
