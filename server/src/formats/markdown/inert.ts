/**
 * A user's text on one line, for Markdown that is only ever shown, as in a pull request. It makes no markup, link or
 * table cell, and calls nobody by `@name` or `#1`.
 */
export function inert(text: string): string {
  return text
    .replace(/[\s\p{Cc}\u202A-\u202E\u2066-\u2069]+/gu, " ")
    .replace(/[\\`*_[\]<>|&~$]/g, "\\$&")
    .replace(/(?<=[@#])(?=\w)|(?<=:)(?=\/\/)|(?<=www)(?=\.)/gi, "\u200B");
}
