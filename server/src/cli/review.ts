// `auditlens review`: one person's word on one claim.

import { perform } from "../actions/action";
import { check } from "../actions/check";
import { removeMark, review } from "../actions/review";
import { claimAt } from "../actions/targets";
import { Refusal } from "../audit/refusal";
import { clip, printPlace, today } from "../audit/values";
import { leadsOf } from "../evidence/marks";
import { statusOf } from "../evidence/status";
import { writeAtomically } from "../host/audit-files";
import { progressOf } from "../rules/marks";
import { nameOf } from "../rules/state";
import { cloneFor, openAudit, type RepoOption } from "./inputs";
import { say } from "./terminal";

interface ReviewOptions extends RepoOption {
  confirm?: boolean;
  dispute?: boolean;
  clear?: boolean;
  comment?: string;
  by?: string;
}

export async function reviewCommand(file: string, target: string, options: ReviewOptions): Promise<void> {
  const { confirm, dispute, clear, comment, by } = options;
  if (!confirm && !dispute && !clear) throw new Refusal("Give --confirm, --dispute or --clear.");
  const reading = openAudit(file);
  const repository = await cloneFor(file, reading, options);
  const verdict = confirm ? "confirmed" : "disputed";
  const request = clear ? removeMark({ target }) : review({ target, verdict, comment, by, date: today() });
  const checked = await check(await perform({ reading, repository }, request), repository);
  if (checked.text !== reading.text) await writeAtomically(file, checked.text, reading.text);

  const [claim, earlier] = [claimAt(checked.audit, target), claimAt(reading.audit, target).mark];
  const outcome = claim.mark ? `is ${verdict} by ${claim.mark.by}` : "has no mark";
  say(`${file}: ${claim.label} ${outcome} (${progressOf(checked).summary}).`);
  for (const item of claim.evidence.filter((each) => statusOf(checked.verdicts, each).kind === "confirmed")) {
    const location = item.type === "citation" && checked.verdicts.citations.get(item)?.location;
    say(`  This covers the change to ${clip(nameOf(item), 80)}${location ? `, now ${printPlace(location)}` : ""}.`);
  }
  for (const { title, place } of confirm ? leadsOf(checked.audit, checked.verdicts, claim) : [])
    say(`  This covers the new lead at ${printPlace(place)} (${title}).`);
  if (earlier && (earlier.verdict !== claim.mark?.verdict || earlier.by !== claim.mark.by))
    say(
      `  It was ${earlier.verdict} by ${earlier.by} on ${earlier.date}${earlier.comment ? `: ${earlier.comment}` : "."}`,
    );
}
