import type { Reading } from "../audit/editor";
import type { Audit } from "../audit/model";
import { checkEvidence } from "../evidence/check";
import type { SearchContext } from "../evidence/hit-count";
import type { Repository, Tree } from "../evidence/repository";
import { auditTestFor } from "../formats/detect";
import type { Checked } from "../rules/rule";

export function searchContext(audit: Audit, repository: Repository, signal?: AbortSignal): SearchContext {
  return { repository, auditTest: auditTestFor(audit), signal };
}

/** Returns at once. The verdicts fill in until `verdicts.done`. */
export function startCheck(
  reading: Reading,
  repository: Promise<Repository>,
  signal?: AbortSignal,
  present?: Tree,
): Checked {
  const { audit } = reading;
  const context = repository.then((found) => ({
    ...searchContext(audit, found, signal),
    present: present ?? found.working,
  }));
  return { ...reading, verdicts: checkEvidence(audit, context) };
}

/** Against the working tree, unless another is given as the present code. */
export async function check(reading: Reading, repository: Repository, present?: Tree): Promise<Checked> {
  const checked = startCheck(reading, Promise.resolve(repository), undefined, present);
  await checked.verdicts.done;
  return checked;
}
