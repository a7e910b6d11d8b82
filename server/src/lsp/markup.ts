// Markdown for hovers, in which a user's text is only ever text.
const LANGUAGES: Record<string, string> = {
  py: "python",
  pyi: "python",
  ts: "typescript",
  mts: "typescript",
  tsx: "typescriptreact",
  js: "javascript",
  mjs: "javascript",
  cjs: "javascript",
  jsx: "javascriptreact",
  rs: "rust",
  rb: "ruby",
  cs: "csharp",
  kt: "kotlin",
  h: "c",
  cc: "cpp",
  hpp: "cpp",
  sh: "shellscript",
  yml: "yaml",
  md: "markdown",
};
const MOST_LINES = 40;
const LONGEST_LINE = 240;

export function plainText(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\`*_{}[\]()<>#!|~&$:@]/g, "\\$&");
}

export function codeBlock(lines: string[], path = ""): string {
  const shown = lines.slice(0, MOST_LINES).map((line) => line.slice(0, LONGEST_LINE));
  const indent = Math.min(...shown.filter((line) => line.trim()).map((line) => line.length - line.trimStart().length));
  const code = shown.map((line) => line.slice(indent)).join("\n");
  const fence = "`".repeat(Math.max(2, ...(code.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  const extension = /\w*$/.exec(path.slice(-20))?.[0].toLowerCase() ?? "";
  const more = lines.length > MOST_LINES ? `\n\n… and ${lines.length - MOST_LINES} more lines` : "";
  return `${fence}${Object.hasOwn(LANGUAGES, extension) ? LANGUAGES[extension] : extension}\n${code}\n${fence}${more}`;
}
