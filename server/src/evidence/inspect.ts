// Whether a tree has a cited file, its lines and its quote.
import type { Place } from "../audit/model";
import { clip, plural, printLines, printPlace } from "../audit/values";
import { namesakes } from "./entries";
import { realPathIn } from "./links";
import { isUnknowable, type Tree, type Unknowable } from "./repository";
import type { SourceText } from "./source-text";
import { describeNoText } from "./wording";

export interface Fault {
  about: "file" | "range" | "quote";
  message: string;
  /** Where the quote is; for a fault about the file, where its symbolic link leads. */
  suggestions?: Place[];
}

const MOST_SUGGESTIONS = 3;

/** The cited file, and what is wrong with the citation in that tree. */
export async function inspect(
  tree: Tree,
  place: Place,
  quote: string | undefined,
  where: string,
): Promise<{ file?: SourceText; fault?: Fault; unknowable?: Unknowable }> {
  const path = clip(place.path, 200);
  const file = await tree.file(place.path);
  if (file.kind !== "text") {
    const alike = file.kind === "missing" && tree.commit ? namesakes(await tree.entries(), place.path) : [];
    const hint = alike.length === 1 ? ` Paths start at the repository's root: did you mean ${alike[0]}?` : "";
    const message = `${path} ${describeNoText(file.kind)}${file.kind === "missing" ? ` ${where}` : ""}.${hint}`;
    const real = file.kind === "link" ? await realPathIn(tree, place.path) : undefined;
    return {
      fault: { about: "file", message, suggestions: real === undefined ? undefined : [{ ...place, path: real }] },
      unknowable: isUnknowable(file.kind) ? file.kind : undefined,
    };
  }

  const suggestions = (): Place[] =>
    quote ? file.find(quote, MOST_SUGGESTIONS).map((lines) => ({ path: place.path, ...lines })) : [];
  const rangeFault = (message: string): { fault: Fault } => ({
    fault: { about: "range", message, suggestions: suggestions() },
  });
  if (place.start < 1) return rangeFault("Lines are counted from 1, so there is no line 0.");
  if (place.end < place.start)
    return rangeFault(`The range ${place.start}-${place.end} runs backwards. Write the first line first.`);
  if (place.end > file.lineCount) {
    const size = file.lineCount === 0 ? "is empty" : `has ${plural(file.lineCount, "line")}`;
    return rangeFault(`${path} ${size} ${where}, so ${printLines(place)} lies past its end.`);
  }
  if (!quote || file.holds(place, quote)) return { file };
  const found = suggestions();
  const hint = found.length > 0 ? `It is at line ${found.map(printLines).join(", ")}.` : "It is nowhere in that file.";
  return {
    file,
    fault: {
      about: "quote",
      message: `"${clip(quote)}"${quote === quote.trim() ? "" : ", with the spaces around it,"} is not in ${printPlace(place)} ${where}. ${hint}`,
      suggestions: found,
    },
  };
}
