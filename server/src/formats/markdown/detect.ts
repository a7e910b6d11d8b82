import { contentOf, parseBlocks } from "./syntax";

const MARKS = [
  /^\uFEFF? {0,3}#\s+defen[sc]e[\s-]in[\s-]depth\s+score\s*:/im,
  /(\*\*|__)commit(:(\*\*|__)|(\*\*|__):)/i,
  /^ {0,3}##\s+criterion\s+details/im,
];

/** Two marks of three do, so that a report with a slip in one is reported on and not passed over. */
export function looksLikeReport(text: string): boolean {
  const isMarked = (part: string): boolean => MARKS.filter((mark) => mark.test(part)).length >= 2;
  if (!isMarked(text)) return false;
  if (isMarked(text.slice(0, /^ {0,3}(```|~~~)/m.exec(text)?.index))) return true;
  // A page that only shows a report in a code fence is not one.
  const content = contentOf(text);
  return isMarked(
    parseBlocks(content)
      .flatMap((block) => (block.type === "example" ? [] : content.slice(block.start, block.end)))
      .join("\n"),
  );
}
