import type { Reading } from "../audit/editor";
import { checkEvidence } from "../evidence/check";
import type { Repository } from "../evidence/repository";
import { auditTest } from "../formats/read";
import type { Checked } from "../rules/rule";

/** Returns at once. The verdicts fill in until `verdicts.done`. */
export function startCheck(reading: Reading, repository: Repository, signal?: AbortSignal): Checked {
  return { ...reading, verdicts: checkEvidence(reading.audit, { repository, auditTest, signal }) };
}

export async function check(reading: Reading, repository: Repository): Promise<Checked> {
  const checked = startCheck(reading, repository);
  await checked.verdicts.done;
  return checked;
}
