import { type DocumentSymbol, type DocumentSymbolParams, SymbolKind } from "vscode-languageserver";
import { criterionRule } from "../../../rubric";
import { twoDecimals } from "../../../rubric/print";
import { ownersOf } from "../audit/owners";
import { clip } from "../audit/values";
import type { Session } from "./session";

export function outline({ workspace }: Session, { textDocument }: DocumentSymbolParams): DocumentSymbol[] | null {
  const audit = workspace.auditAt(textDocument.uri);
  if (!audit) return null;
  const { audit: model, score } = audit.checked;
  return model.criteria.map((criterion) => {
    const { id, extent, span } = criterion;
    const children = ownersOf(model)
      .filter((owner) => owner.criterion === criterion)
      .map(({ label, text, node }) => ({
        name: label,
        detail: clip(text ?? "", 80),
        kind: SymbolKind.Property,
        range: audit.range(node.span),
        selectionRange: audit.range(node.span),
      }));
    return {
      name: `${id} ${criterionRule(id)?.name ?? "(unknown criterion)"}`.trim(),
      detail: twoDecimals(score.criteria.find((each) => each.id === id)?.counted.score ?? 0),
      kind: SymbolKind.Class,
      range: audit.range({ start: Math.min(extent.start, span.start), end: Math.max(extent.end, span.end) }),
      selectionRange: audit.range(span),
      children,
    };
  });
}
