// Compare With…: the audit as it is now, against another audit or its own earlier version.

import { basename, dirname } from "node:path";
import { compareAudits } from "../../actions/compare";
import { type Comparison, comparisonAsMarkdown } from "../../actions/compare/print";
import { auditAtRevision } from "../../actions/revisions";
import { Refusal } from "../../audit/refusal";
import { pathWithin } from "../../host/location";
import { shortPath } from "../audit-names";
import { ShowRendered, type Target } from "../protocol";
import type { Session } from "../session";
import type { TrackedAudit } from "../tracked-audit";
import { holdDraft } from "../virtual-documents";
import { auditChoices, auditFor } from "./targets";

async function atRevision(
  { workspace }: Session,
  { path }: TrackedAudit,
  revision: string,
): Promise<Comparison["old"]> {
  const clone = workspace.cloneHolding(dirname(path));
  const inClone = pathWithin(clone.root, path);
  if (inClone === undefined) throw new Refusal(`${basename(path)} is in no git repository.`);
  return { ...(await auditAtRevision(clone, revision, inClone)), name: `${revision}:${inClone}` };
}

async function chooseOld(session: Session, audit: TrackedAudit): Promise<Comparison["old"]> {
  const { ui, workspace } = session;
  const others = auditChoices(
    session,
    workspace.audits.filter((each) => each !== audit),
  );
  const chosen = await ui.pick<TrackedAudit | "HEAD" | "ask">(`Compare ${basename(audit.path)} with`, [
    { label: "Its last commit", icon: "git-commit", value: "HEAD" },
    { label: "Itself at another revision…", icon: "git-branch", value: "ask" },
    ...others.map((each) => ({ ...each, group: "other audits" })),
  ]);
  if (typeof chosen !== "string") return { ...chosen.checked, name: shortPath(chosen, workspace.audits) };
  const question = {
    title: "Compare",
    prompt: "A commit, tag or branch",
    ifEmpty: "Name the revision to compare with.",
  };
  return atRevision(session, audit, chosen === "HEAD" ? chosen : (await ui.input(question)).trim());
}

export async function compareCommand(session: Session, target: Target): Promise<void> {
  session.ui.requireRichClient("a rendered view");
  const audit = await auditFor(session, target);
  const old = await chooseOld(session, audit);
  const fresh = { ...audit.checked, name: shortPath(audit, session.workspace.audits) };
  const changes = await compareAudits(old.audit, fresh.audit, await audit.repository());
  const { uri } = holdDraft("Comparison.md", comparisonAsMarkdown({ old, fresh, changes }));
  await session.connection.sendRequest(ShowRendered, { uri });
}
