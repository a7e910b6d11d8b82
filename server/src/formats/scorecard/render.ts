import type { Audit } from "../../audit/model";
import { linkerOf, occurrencesOf } from "../../audit/owners";
import { type DataOptions, PUBLISHED_LINKS, scorecardData } from "./data";
import { printBlock } from "./print";

function hasPublishedLinks(audit: Audit): boolean {
  const linker = linkerOf(audit);
  return occurrencesOf(audit).some(({ item, owner }) => {
    if (!owner || item.type !== "citation" || !item.link) return false;
    const [published, fresh] = (["published", "new"] as const).map((style) =>
      linker.link(item.commit ?? "", item.place, style),
    );
    return item.link.value === published && published !== fresh;
  });
}

export function renderScorecard(audit: Audit, format: "yaml" | "json", quotes?: DataOptions["quotes"]): string {
  const data = scorecardData(audit, { quotes, numericChanges: format === "json", withoutMarks: format === "json" });
  if (format === "json") return `${JSON.stringify(data, null, 2)}\n`;
  return `${audit.publishedLinks || hasPublishedLinks(audit) ? `${PUBLISHED_LINKS}\n` : ""}${printBlock(data, "")}\n`;
}
