import { type CodeAction, CodeActionKind, type CodeActionParams } from "vscode-languageserver";
import { applyChanges } from "../actions/change";
import type { Change } from "../audit/editor";
import type { Span } from "../audit/model";
import type { Fix } from "../audit/problem";
import { messageOf } from "../audit/refusal";
import { findProblems } from "../rules";
import { linkFix } from "../rules/citations";
import { obstacleToFigures, updateFigures } from "../rules/figures";
import { command } from "./command";
import { toDiagnostic } from "./diagnostics";
import { workspaceEdit } from "./edits";
import { levelActions } from "./level-actions";
import type { Session } from "./session";
import type { TrackedAudit } from "./tracked-audit";

export const FIX_ALL = `${CodeActionKind.SourceFixAll}.auditlens`;
const MOST_ACTIONS = 30;
const MOST_REMEMBERED = 200;

export class CodeActions {
  /** The edits that are worked out only when one is chosen. */
  private readonly offered = new Map<number, { audit: TrackedAudit; text: string; change: Change }>();
  private count = 0;

  constructor(private readonly session: Session) {}

  private withEdit(action: CodeAction, audit: TrackedAudit, change: Change): CodeAction {
    return { ...action, edit: workspaceEdit(this.session, audit, applyChanges(audit.checked, [change]).text) };
  }

  private toAction(audit: TrackedAudit, fix: Fix, action: Omit<CodeAction, "title">): CodeAction[] {
    const { title } = fix;
    if ("action" in fix) {
      const canShow = fix.action !== "showChanges" || this.session.isRichClient;
      return canShow
        ? [{ ...action, title, command: command(title, fix.action, { audit: audit.uri, offset: fix.at.start }) }]
        : [];
    }
    if (this.session.client.textDocument?.codeAction?.resolveSupport?.properties.includes("edit")) {
      this.offered.set(++this.count, { audit, text: audit.checked.text, change: fix.change });
      this.offered.delete(this.count - MOST_REMEMBERED);
      return [{ ...action, title, data: this.count }];
    }
    try {
      return [this.withEdit({ ...action, title }, audit, fix.change)];
    } catch (error) {
      return this.session.client.textDocument?.codeAction?.disabledSupport
        ? [{ ...action, title, disabled: { reason: messageOf(error) } }]
        : [];
    }
  }

  resolve(action: CodeAction): CodeAction {
    const offer = this.offered.get(action.data);
    if (action.data === undefined) return action;
    try {
      if (offer?.audit.document.getText() === offer?.text && offer)
        return this.withEdit(action, offer.audit, offer.change);
      this.session.ui.tell("The audit was changed since this fix was offered. Ask for it again.");
    } catch (error) {
      this.session.ui.tell(messageOf(error));
    }
    return action;
  }

  private async inAudit(audit: TrackedAudit, { range, context }: CodeActionParams): Promise<CodeAction[]> {
    const wantsFixAll = context.only?.some((kind) => FIX_ALL.startsWith(kind));
    if (wantsFixAll) {
      const canUpdate = audit.checked.figures.some(({ wrong }) => wrong) && !obstacleToFigures(audit.checked);
      return canUpdate
        ? [this.withEdit({ title: "Update all derived figures", kind: FIX_ALL }, audit, updateFigures)]
        : [];
    }

    const isAboutSearch = context.diagnostics.some(({ code }) => String(code).startsWith("search-"));
    const isAboutLead = context.diagnostics.some(({ code }) => String(code).startsWith("lead-"));
    const checked = await audit.settled(isAboutSearch ? "done" : isAboutLead ? "leadsDone" : "citationsDone");
    const problems =
      audit.shown?.checked === checked && checked.verdicts.settled ? audit.shown.problems : findProblems(checked);
    const [from, to] = [audit.document.offsetAt(range.start), audit.document.offsetAt(range.end)];
    const isHere = (span: Span): boolean => span.start <= to && from <= span.end;
    const fixes = problems
      .filter(({ span }) => isHere(span))
      .flatMap((problem) => (problem.fixes ?? []).map((fix) => ({ fix, problem })));
    const distinct = fixes
      .slice(0, 4 * MOST_ACTIONS)
      .filter(
        ({ fix, problem }, index, all) =>
          index ===
          all.findIndex(
            (other) =>
              other.fix === fix || (other.fix.title === fix.title && other.problem.span.start === problem.span.start),
          ),
      );
    const rewrites = [...checked.verdicts.citations]
      .filter(
        ([{ span }]) =>
          isHere(span) && !problems.some((problem) => problem.code === "citation-unlinked" && problem.span === span),
      )
      .slice(0, MOST_ACTIONS)
      .flatMap(([citation, verdict]) => linkFix(checked.audit, citation, verdict) ?? []);
    const atLevel = await levelActions(this.session, audit, isHere);
    const unoffered = atLevel.fixes.filter(({ title }) => distinct.every(({ fix }) => fix.title !== title));
    return [
      ...distinct.slice(0, MOST_ACTIONS).flatMap(({ fix, problem }) =>
        this.toAction(audit, fix, {
          kind: CodeActionKind.QuickFix,
          diagnostics: [toDiagnostic(this.session.workspace.uris, audit, problem)],
        }),
      ),
      ...[...rewrites, ...unoffered].flatMap((fix) => this.toAction(audit, fix, { kind: CodeActionKind.QuickFix })),
      ...atLevel.commands.map((each) => ({ title: each.title, kind: CodeActionKind.QuickFix, command: each })),
    ];
  }

  async provide(params: CodeActionParams): Promise<CodeAction[]> {
    const { workspace, isRichClient } = this.session;
    const { textDocument, range, context } = params;
    const audit = workspace.auditAt(textDocument.uri);
    if (audit) return this.inAudit(audit, params);
    await workspace.ready();
    const isEmpty = range.start.line === range.end.line && range.start.character === range.end.character;
    // In VS Code, an action on every cursor position would make the light bulb follow it about.
    const isWanted = !isEmpty || !isRichClient || context.triggerKind === 1;
    if (!isWanted || workspace.auditsOver(textDocument.uri).length === 0) return [];
    return [
      {
        title: "Cite this",
        kind: CodeActionKind.QuickFix,
        command: command("Cite this", "cite", { uri: textDocument.uri, range }),
      },
    ];
  }
}
