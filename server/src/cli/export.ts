import { resolve } from "node:path";
import { check } from "../actions/check";
import { exportAudit } from "../actions/export";
import type { ExportTarget } from "../actions/export-targets";
import { Refusal } from "../audit/refusal";
import { writeAtomically } from "../host/audit-files";
import { realPath } from "../host/location";
import { cloneFor, openAudit, type RepoOption } from "./inputs";
import { complain } from "./terminal";

export async function exportCommand(
  file: string,
  { to, output, repo }: RepoOption & { to: ExportTarget; output?: string },
): Promise<void> {
  const reading = openAudit(file);
  const known = to === "json" ? await check(reading, await cloneFor(file, reading, { repo })) : reading;
  const { text, losses } = exportAudit(known, to);
  if (output !== undefined && realPath(resolve(output)) === realPath(resolve(file)))
    throw new Refusal(`${output} is the audit itself. Export to another file.`);
  if (output === undefined) process.stdout.write(text);
  else await writeAtomically(output, text);
  for (const loss of losses) complain(loss);
}
