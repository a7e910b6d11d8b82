import { resolve } from "node:path";
import { check } from "../actions/check";
import type { ExportTarget } from "../actions/export-targets";
import { Refusal } from "../audit/refusal";
import { writeAtomically } from "../host/audit-files";
import { realPath } from "../host/location";
import { isTerminal } from "../host/terminal-device";
import { exportTo } from "../report/export";
import { cloneFor, openAudit, type RepoOption } from "./inputs";
import { complain, printable } from "./terminal";

export async function exportCommand(
  file: string,
  { to, output, repo }: RepoOption & { to: ExportTarget; output?: string },
): Promise<void> {
  const reading = openAudit(file);
  if (output !== undefined && realPath(resolve(output)) === realPath(resolve(file)))
    throw new Refusal(`${output} is the audit itself. Export to another file.`);
  const repository = await cloneFor(file, reading, { repo });
  const { text, notices } = await exportTo(await check(reading, repository), repository, to);
  const written = isTerminal(output) ? printable(text.replaceAll("\r\n", "\n")) : text;
  if (output === undefined) process.stdout.write(written);
  else await writeAtomically(output, written);
  for (const { line, message } of notices) complain(`${file}${line ? `:${line}` : ""}: ${message}`);
}
