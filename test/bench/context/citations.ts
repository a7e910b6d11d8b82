// The citations of an audit, or ones drawn to be like them.
import { occurrencesOf } from "../../../server/src/audit/owners";
import { dialectOf } from "./dialects";
import { ancestors, withTree } from "./source";

const LONGEST_CITATION = 25;

export function citationsOf(audit) {
  const places = occurrencesOf(audit).flatMap(({ item }) => (item.kind === "evidence" ? item.place : []));
  return [...new Map(places.map((place) => [JSON.stringify(place), place])).values()];
}

/** Starts at a statement. Half end with a statement, and half wherever a few lines take them. None is in a Rust test. */
export function drawCitation(path, text, random) {
  const { blocks, imports } = dialectOf(path);
  const lines = text.split("\n");
  return withTree(path, text, (root) => {
    const tests = text.search(/#\[cfg\(test\)\]\s*mod \w+ \{/);
    const node = root.descendantForIndex(random(Math.max(1, tests < 0 ? text.length : tests)));
    const statement = ancestors(node).find((each) => blocks.includes(each.parent?.type) && each.isNamed);
    if (!statement || root.hasError || imports.includes(statement.type) || /comment/.test(statement.type))
      return undefined;
    const start = statement.startPosition.row + 1;
    const whole = start + statement.text.trimEnd().split("\n").length - 1;
    let end = random(2) && whole - start < LONGEST_CITATION ? whole : Math.min(lines.length, start + random(8));
    while (end > start && !lines[end - 1].trim()) end--;
    return { path, start, end };
  });
}

export function drawCitations(files, count, random) {
  const paths = [...files.keys()];
  const places = [];
  for (let tries = 0; places.length < count && tries < 20 * count && paths.length > 0; tries++) {
    const path = paths[random(paths.length)];
    const place = drawCitation(path, files.get(path), random);
    if (place) places.push(place);
  }
  return places;
}
