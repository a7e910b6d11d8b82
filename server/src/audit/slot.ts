/** What may be typed at a place in an audit. `start` is where the word that is being typed begins. */
export type Slot = { start: number } & (
  | { kind: "level"; parameter?: string; prefix: "L" | "" }
  | { kind: "cap" | "owasp" | "path" }
  | { kind: "words"; words: { text: string; detail?: string; isKey?: boolean }[] }
);
