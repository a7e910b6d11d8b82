import type { ReviewMark } from "./model";

export const VERDICTS = ["confirmed", "disputed"] as const;

/** A merge can leave a claim with two marks. A dispute is then never hidden. */
export function keptMark(earlier: ReviewMark | undefined, later: ReviewMark): ReviewMark {
  return earlier?.verdict === "disputed" && later.verdict !== "disputed" ? earlier : later;
}
