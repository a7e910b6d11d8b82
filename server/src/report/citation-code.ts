// The code that a person needs in order to judge a citation.
import type { Place } from "../audit/model";
import { printPlace } from "../audit/values";
import type { CitationVerdict } from "../evidence/citations";
import type { Line, Reason } from "../evidence/context/site";
import { isSameCode, type Located } from "../evidence/locate";
import type { Tree } from "../evidence/repository";
import type { Code } from "./excerpts";
import type { Excerpt } from "./model";
import { codeAt, type Scene, whenOf } from "./scene";

const MOST_CAUSES = 4;
const MOST_CANDIDATES = 5;

const placeOf = ({ path, line }: Line): Place => ({ path, start: line, end: line });
const nameOf = ({ place, tree }: Code): string => `${printPlace(place)} ${whenOf(tree)}`;

function describeEdit(old: Code, fresh: Code): string {
  if (old.place.path !== fresh.place.path) return `${nameOf(old)} → ${nameOf(fresh)}`;
  return `As it was ${whenOf(old.tree)}, and as it is ${whenOf(fresh.tree)}`;
}

async function cause(
  { excerpts }: Scene,
  id: string,
  reason: Reason,
  old: Code,
  later: Tree,
  location?: Place,
): Promise<Excerpt[]> {
  const [was, now] = await Promise.all([
    reason.was && codeAt(old.tree, placeOf(reason.was)),
    codeAt(later, placeOf(reason)),
  ]);
  // A cause that is gone points at the cited lines, which are shown already.
  const isElsewhere = now && (reason.path !== location?.path || reason.line !== location.start);
  if (!isElsewhere) return was ? [excerpts.lines(id, was, `The cause, as it was: ${nameOf(was)}`, "removed")] : [];
  const caption = `The cause: ${nameOf(now)}`;
  return [was ? excerpts.diff(id, was, now, caption) : excerpts.lines(id, now, caption, "added")];
}

async function successors(
  { excerpts }: Scene,
  id: string,
  { candidates = [], path, replacedAt }: Located,
  later: Tree,
): Promise<Excerpt[]> {
  const isInPlace = candidates.length === 0 && path && replacedAt;
  const places = isInPlace ? [placeOf({ path, line: replacedAt })] : candidates.slice(0, MOST_CANDIDATES);
  const found = await Promise.all(places.map((place) => codeAt(later, place)));
  return found.flatMap((code, index) =>
    code
      ? excerpts.lines(
          `${id}-${index}`,
          code,
          `${isInPlace ? "In their place" : "Perhaps"}: ${nameOf(code)}`,
          isInPlace ? "context" : "cited",
        )
      : [],
  );
}

/** What has become of the cited lines in a later tree, and the code that is the reason to read them again. */
async function comparison(scene: Scene, id: string, old: Code, located: Located, later: Tree): Promise<Excerpt[]> {
  const { excerpts } = scene;
  const { location, file, reasons } = located;
  const fresh = location && (file ? { tree: later, file, place: location } : await codeAt(later, location));
  const causes = await Promise.all(
    reasons
      .slice(0, MOST_CAUSES)
      .map((reason, index) => cause(scene, `${id}-cause${index}`, reason, old, later, location)),
  );
  if (!fresh) {
    const gone = excerpts.lines(id, old, `As it was: ${nameOf(old)}`, "removed");
    return [gone, ...(await successors(scene, id, located, later)), ...causes.flat()];
  }
  const needsCaption = later.commit !== undefined || reasons.length > 0;
  const cited = isSameCode(located)
    ? excerpts.lines(id, fresh, needsCaption ? `The same code: ${nameOf(fresh)}` : undefined)
    : excerpts.diff(id, old, fresh, describeEdit(old, fresh));
  return [cited, ...causes.flat()];
}

export async function citationCode(scene: Scene, id: string, verdict: CitationVerdict): Promise<Excerpt[]> {
  const { excerpts, repository, checked, medium } = scene;
  const { source, place, awaiting, now } = verdict;
  if (!source) {
    const isDoubtful = medium === "view" && verdict.faultIsUnconfirmed;
    const present = isDoubtful ? await codeAt(repository.working, place) : undefined;
    const caption = "Unchecked: these are the working tree's lines, which may not be the ones that were cited";
    return present ? [excerpts.lines(id, present, caption, "context")] : [];
  }
  const old = { ...source, place };
  const { pin } = checked.verdicts;
  const held = pin && awaiting?.atPin ? await comparison(scene, `${id}-held`, old, awaiting.atPin, pin) : [];
  if (medium === "report" || now === "unchecked")
    return held.length > 0 ? held : [excerpts.lines(id, old, medium === "view" || awaiting ? nameOf(old) : undefined)];

  // Accepting speaks of the pin and confirming of the present code, so where they differ both are shown.
  const aspects = ({ file, reasons }: Pick<Located, "file" | "reasons">): string =>
    JSON.stringify([file?.text, reasons]);
  if (held.length > 0 && awaiting?.atPin && aspects(awaiting.atPin) === aspects(verdict)) return held;
  const present = await comparison(scene, id, old, { ...verdict, now }, repository.working);
  return [
    ...held,
    ...present.map((each) => (held.length > 0 ? { ...each, caption: each.caption ?? "The same code, now" } : each)),
  ];
}
