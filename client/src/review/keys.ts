// The review view's keys, for both the legend and the page's script.

export const KEYS = [
  { action: "confirm", keys: ["c"], label: "C", meaning: "Confirm, and go to the next claim that is not reviewed" },
  { action: "dispute", keys: ["d"], label: "D", meaning: "Dispute, with a comment" },
  { action: "level", keys: ["l"], label: "L", meaning: "Change the level" },
  { action: "unmark", keys: ["u"], label: "U", meaning: "Remove the mark" },
  { action: "next", keys: ["j", "ArrowRight"], label: "J →", meaning: "Next claim" },
  { action: "previous", keys: ["k", "ArrowLeft"], label: "K ←", meaning: "Previous claim" },
  { action: "nextOpen", keys: ["n"], label: "N", meaning: "Next claim that is not reviewed" },
  { action: "filter", keys: ["r"], label: "R", meaning: "Only what needs review, or every claim" },
  { action: "nextEvidence", keys: ["."], label: ".", meaning: "Select the next evidence" },
  { action: "previousEvidence", keys: [","], label: ",", meaning: "Select the previous evidence" },
  { action: "unfold", keys: ["e"], label: "E", meaning: "Show more lines around the selected evidence" },
  { action: "open", keys: ["o"], label: "O", meaning: "Open it in the editor" },
  { action: "accept", keys: ["a"], label: "A", meaning: "Accept it, if it is held" },
  { action: "remove", keys: ["X"], label: "⇧X", meaning: "Remove it, if it needs review" },
  { action: "reveal", keys: ["g"], label: "G", meaning: "Go to the claim in the audit" },
  { action: "keys", keys: ["?"], label: "?", meaning: "Show or hide these keys" },
] as const;

export type KeyAction = (typeof KEYS)[number]["action"];

export interface KeyPress {
  key: string;
  code: string;
  shiftKey: boolean;
}

/** Caps Lock changes nothing, and a layout with no Latin letters goes by the key's place. */
export function actionOf({ key, code, shiftKey }: KeyPress): KeyAction | undefined {
  const latin = /^[a-z]$/i.test(key) ? key : /^\p{L}$/u.test(key) ? /^Key([A-Z])$/.exec(code)?.[1] : undefined;
  if (shiftKey && key.startsWith("Arrow")) return undefined;
  const typed = latin ? (shiftKey ? latin.toUpperCase() : latin.toLowerCase()) : key;
  return KEYS.find(({ keys }) => keys.some((each) => each === typed))?.action;
}
