import type { Reading } from "../audit/editor";
import { checkEvidence } from "../evidence/check";
import type { Repository } from "../evidence/repository";
import { auditTest } from "../formats/detect";
import type { Checked } from "../rules/rule";

/** Returns at once. The verdicts fill in until `verdicts.done`. */
export function startCheck(reading: Reading, repository: Promise<Repository>, signal?: AbortSignal): Checked {
  return {
    ...reading,
    verdicts: checkEvidence(
      reading.audit,
      repository.then((found) => ({ repository: found, auditTest, signal })),
    ),
  };
}

export async function check(reading: Reading, repository: Repository): Promise<Checked> {
  const checked = startCheck(reading, Promise.resolve(repository));
  await checked.verdicts.done;
  return checked;
}
