// The score as an SVG image. It has its own background, so it reads on a light or a dark page.
import { criterionRule, rubric } from "../../../rubric";
import { oneDecimal, twoDecimals } from "../../../rubric/print";
import { type CriterionScore, POINT, type Score } from "../../../rubric/score";
import type { Audit } from "../audit/model";
import { printTotal } from "../audit/score";
import { clip, shortSha } from "../audit/values";
import { SCORE_CARD_START } from "../formats/detect";

const WIDTH = 640;
const TOP = 96;
const ROW = 24;
const BAR = { x: 290, width: 170 };
const INK = "#1f2328";
const FAINT = "#59636e";
/** From the best band to the worst. */
const BAND_COLOURS = ["#1a7f37", "#1a7f37", "#9a6700", "#cf222e"];

function escapeXml(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ").replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function label(x: number, y: number, text: string, style = ""): string {
  return `<text x="${x}" y="${y}" ${style}>${escapeXml(text)}</text>`;
}

function row({ id, absent, counted }: CriterionScore, index: number): string {
  const y = TOP + index * ROW;
  const width = (thousandths: number): number => (thousandths * BAR.width) / POINT;
  const bar = (from: number, to: number, fill: string): string =>
    `<rect x="${BAR.x + width(from)}" y="${y - 11}" width="${width(to - from)}" height="13" fill="${fill}"/>`;
  const isCut = counted.raw > counted.score;
  const remark = absent ? "surface absent" : isCut ? counted.cap?.id : counted.kind === "alt" ? "opt-in" : undefined;
  return [
    label(20, y, id, `fill="${FAINT}"`),
    label(52, y, criterionRule(id)?.name ?? ""),
    bar(0, POINT, "#eff2f5"),
    bar(0, counted.score, absent ? "#818b98" : "#0969da"),
    isCut ? bar(counted.score, counted.raw, "url(#cut)") : "",
    label(BAR.x + BAR.width + 10, y, twoDecimals(counted.score), 'font-weight="600"'),
    remark ? label(BAR.x + BAR.width + 46, y, remark, `font-size="11" fill="${FAINT}"`) : "",
  ].join("");
}

/** `doubt` says why the score is provisional, if it is. */
export function renderScoreCard(audit: Audit, score: Score, doubt: string | undefined): string {
  const name = clip(audit.name?.value ?? "Audit", 36);
  const bottom = TOP + score.criteria.length * ROW;
  const height = bottom + 20;
  const colour = BAND_COLOURS[rubric.bands.findIndex((band) => band.name === score.band)] ?? INK;
  const caveat = doubt ? `, provisional: ${doubt}` : "";
  const facts = [
    "Defense-in-Depth Score",
    shortSha(clip(audit.commit?.value ?? "", 70)),
    clip(audit.date?.value ?? "", 12),
  ]
    .filter(Boolean)
    .join(" · ");
  return [
    `${SCORE_CARD_START}xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img" font-family="Segoe UI, Helvetica, Arial, sans-serif" font-size="12" fill="${INK}">`,
    `<title>${escapeXml(`${name}: ${printTotal(score)}${caveat}`)}</title>`,
    '<defs><pattern id="cut" width="5" height="5" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><rect width="2" height="5" fill="#cf222e"/></pattern></defs>',
    `<rect x="0.5" y="0.5" width="${WIDTH - 1}" height="${height - 1}" rx="8" fill="#ffffff" stroke="#d1d9e0"/>`,
    label(20, 38, name, 'font-size="20" font-weight="600"'),
    label(20, 60, facts, `fill="${FAINT}"`),
    label(
      WIDTH - 20,
      40,
      `${oneDecimal(score.total)} / ${score.criteria.length}`,
      `font-size="26" font-weight="700" text-anchor="end" fill="${colour}"`,
    ),
    label(WIDTH - 20, 60, score.band + caveat, `font-weight="600" text-anchor="end" fill="${colour}"`),
    ...score.criteria.map(row),
    `<rect x="${BAR.x}" y="${bottom - 6}" width="20" height="11" fill="url(#cut)"/>`,
    label(BAR.x + 26, bottom + 4, "cut off by a cap", `font-size="11" fill="${FAINT}"`),
    "</svg>\n",
  ].join("\n");
}
