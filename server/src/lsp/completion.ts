import {
  type CompletionItem,
  CompletionItemKind,
  type CompletionList,
  type CompletionParams,
} from "vscode-languageserver";
import { capsFor, criterionRule, owaspRisks } from "../../../rubric";
import { LEVELS } from "../../../rubric/score";
import { capMeaning, levelNeeds } from "../actions/explain";
import type { Slot } from "../audit/slot";
import { PLACEHOLDER } from "../audit/values";
import { markdownSlot } from "../formats/markdown/slot";
import { printScalar } from "../formats/scorecard/print";
import { scorecardSlot } from "../formats/scorecard/slot";
import type { Session } from "./session";
import type { TrackedAudit } from "./tracked-audit";

const MOST_PATHS = 100;
/** What a new audit has where a value is to come. No choice matches these, and any may replace them. */
const OPEN_VALUES = [PLACEHOLDER, "?", "null"];

async function paths(audit: TrackedAudit, typed: string): Promise<CompletionItem[]> {
  const tree =
    audit.shown?.checked.verdicts.pin ?? (await audit.settled("citationsDone")).verdicts.pin ?? audit.clone?.working;
  const fragment = typed.toLowerCase();
  const starting: string[] = [];
  const holding: string[] = [];
  for (const [path, { kind }] of (await tree?.entries()) ?? []) {
    const at = kind === "file" ? path.toLowerCase().indexOf(fragment) : -1;
    if (at >= 0) (at === 0 ? starting : holding).push(path);
    if (starting.length >= MOST_PATHS) break;
  }
  return [...starting, ...holding]
    .slice(0, MOST_PATHS)
    .map((label) => ({ label, kind: CompletionItemKind.File, filterText: typed }));
}

/** `around` starts one character before the word. Other YAML readers take a bare `no` for false. */
function inYaml(word: string, isKey: boolean | undefined, around: string): string {
  if (isKey) return /^.\w*:/s.test(around) ? word : `${word}: `;
  return /^["']/.test(around) || word === "true" || word === "false" ? word : printScalar(word, false);
}

function choices(audit: TrackedAudit, slot: Slot, offset: number): CompletionItem[] {
  const { audit: model, text } = audit.checked;
  const criterion = model.criteria.findLast(({ extent }) => extent.start <= offset)?.id ?? "";
  switch (slot.kind) {
    case "level":
      return [...LEVELS, "SA" as const].map((level) => ({
        label: level === "SA" ? level : `${slot.prefix}${level}`,
        kind: CompletionItemKind.EnumMember,
        detail: slot.parameter && levelNeeds(criterion, slot.parameter, level),
        // Every level stays on offer while another stands in its place.
        filterText: text.slice(slot.start, offset),
      }));
    case "cap":
      return [...capsFor(criterion).map(({ id }) => id), ...(model.format === "markdown" ? ["none"] : [])].map(
        (label) => ({ label, kind: CompletionItemKind.EnumMember, detail: capMeaning(label) }),
      );
    case "owasp": {
      const usual =
        criterionRule(model.gaps.findLast(({ span }) => span.start <= offset)?.criterion?.value ?? "")?.owasp ?? [];
      return owaspRisks
        .toSorted((a, b) => Number(usual.includes(b.id)) - Number(usual.includes(a.id)))
        .map(({ id, title }) => ({ label: id, kind: CompletionItemKind.Reference, detail: title }));
    }
    case "words":
      return slot.words.map(({ text: label, detail, isKey }) => ({
        label,
        detail,
        kind: isKey ? CompletionItemKind.Property : CompletionItemKind.EnumMember,
        insertText:
          model.format === "yaml" ? inYaml(label, isKey, text.slice(Math.max(0, slot.start - 1), offset + 40)) : label,
      }));
    default:
      return [];
  }
}

export async function completion(
  { workspace }: Session,
  { textDocument, position }: CompletionParams,
): Promise<CompletionList | null> {
  const audit = workspace.auditAt(textDocument.uri);
  if (!audit) return null;
  const { text, audit: model } = audit.checked;
  const offset = audit.document.offsetAt(position);
  const slot = (model.format === "markdown" ? markdownSlot : scorecardSlot)(text, offset);
  if (!slot) return null;
  const rest = slot.kind === "path" ? "" : (/^[\w?-]*/.exec(text.slice(offset, offset + 40))?.[0] ?? "");
  const range = audit.range({ start: slot.start, end: offset + rest.length });
  const typed = text.slice(slot.start, offset);
  const isOpen = OPEN_VALUES.includes(typed + rest);
  const items = slot.kind === "path" ? await paths(audit, isOpen ? "" : typed) : choices(audit, slot, offset);
  return {
    isIncomplete: slot.kind === "path",
    items: items.map(({ insertText, ...item }, index) => ({
      ...item,
      ...(isOpen && { filterText: typed }),
      sortText: String(index).padStart(3, "0"),
      textEdit: { range, newText: insertText ?? item.label },
    })),
  };
}
