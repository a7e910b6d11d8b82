// Review marks in a scorecard.
import { isMap } from "yaml";
import type { MarkDraft } from "../../audit/editor";
import type { ReviewMark } from "../../audit/model";
import { VERDICTS } from "../../audit/review-marks";
import { isOneOf } from "../../audit/values";
import type { Cursor } from "./cursor";
import { keys } from "./keys";
import type { Data } from "./print";

export function readMark(claim: Cursor): ReviewMark | undefined {
  const at = claim.get("review");
  // Any other value under this key is its author's own.
  if (!isMap(at.node) || !at.has("state")) {
    if (!at.isEmpty) at.keepUnknown(`A review mark has the keys ${keys.mark.join(", ")}.`);
    return undefined;
  }
  at.is(keys.mark);
  const [state, by, date, comment, fingerprint] = keys.mark.map((key) => at.get(key).text()?.value.trim());
  const verdict = state?.toLowerCase();
  if (isOneOf(VERDICTS, verdict) && by && date && /^\d{4}-\d\d-\d\d$/.test(date) && /^[\w.?]*$/.test(fingerprint ?? ""))
    return { span: at.head, verdict, by, date, comment: comment || undefined, fingerprint };
  at.report(
    "unreadable",
    "A review mark needs a state, a name and a date, as in { state: disputed, by: NAME, date: 2030-12-31 }.",
  );
  at.unread();
  return undefined;
}

export function markData(mark: MarkDraft | undefined): Data {
  return (
    mark && { state: mark.verdict, by: mark.by, date: mark.date, comment: mark.comment, fingerprint: mark.fingerprint }
  );
}
