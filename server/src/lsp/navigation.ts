// From the audit to its evidence.
import type { DefinitionParams, DocumentLink, DocumentLinkParams, Location, LocationLink } from "vscode-languageserver";
import type { Evidence, Place } from "../audit/model";
import { type Owner, occurrencesOf } from "../audit/owners";
import { covers } from "../audit/text";
import { printPlace } from "../audit/values";
import { type CitationVerdict, presentPlace } from "../evidence/citations";
import type { Hit, Tree } from "../evidence/repository";
import type { Lines } from "../evidence/source-text";
import type { Checked } from "../rules/rule";
import { partsOf } from "./fine-print";
import type { Session } from "./session";
import type { TrackedAudit } from "./tracked-audit";
import { rangeOf, virtualUri } from "./uris";

const MOST_HITS = 200;

/** Waits for a verdict only where there is evidence to have one. */
export async function evidenceAt(
  audit: TrackedAudit,
  offset: number,
): Promise<{ checked: Checked; item?: Evidence; owner?: Owner }> {
  const find = ({ audit: model }: Checked) => occurrencesOf(model).findLast(({ item }) => covers(item.span, offset));
  const type = find(audit.checked)?.item.type;
  const checked = type ? await audit.settled(type === "search" ? "done" : "citationsDone") : audit.checked;
  return { checked, ...find(checked) };
}

export function pinnedLocation(root: string, tree: Tree, place: Place, marked?: Lines[]): Location {
  return { uri: virtualUri(place.path, { root, commit: tree.commit ?? "", marked }), range: rangeOf(place) };
}

export function placeOfHit({ path, line = 1 }: Hit): Place {
  return { path, start: line, end: line };
}

/** The present place. Code that is gone is shown as it was, where the editor can do that. */
export function citedLocations(
  { workspace, isRichClient }: Session,
  audit: TrackedAudit,
  verdict: CitationVerdict,
): Location[] {
  const root = audit.clone?.root;
  if (!root) return [];
  // An editor would make the last line of a range that the file does not have.
  if (verdict.fault?.about === "range") return [];
  const place = presentPlace(verdict);
  const places = place ? [place] : (verdict.candidates ?? []);
  if (places.length > 0) return places.map((each) => workspace.uris.locationOf(root, each));
  return isRichClient && verdict.source ? [pinnedLocation(root, verdict.source.tree, verdict.place)] : [];
}

export async function definition(
  session: Session,
  { textDocument, position }: DefinitionParams,
): Promise<Location[] | LocationLink[] | null> {
  const audit = session.workspace.auditAt(textDocument.uri);
  const { checked, item } = (audit && (await evidenceAt(audit, audit.document.offsetAt(position)))) ?? {};
  const root = audit?.clone?.root;
  if (!audit || !root || !checked || !item) return null;
  const verdict = item.type === "citation" ? checked.verdicts.citations.get(item) : undefined;
  const now = item.type === "search" ? checked.verdicts.searches.get(item)?.now : undefined;
  const hits = now?.count ? now.hits.slice(0, MOST_HITS) : [];
  const locations = verdict
    ? citedLocations(session, audit, verdict)
    : hits.map((hit) => session.workspace.uris.locationOf(root, placeOfHit(hit)));
  if (!session.client.textDocument?.definition?.linkSupport) return locations;
  return locations.map(({ uri, range }) => ({
    originSelectionRange: audit.range(item.span),
    targetUri: uri,
    targetRange: range,
    targetSelectionRange: range,
  }));
}

/** Laid over each citation's own link, so that Ctrl+click stays in the editor. */
export async function documentLinks(session: Session, { textDocument }: DocumentLinkParams): Promise<DocumentLink[]> {
  const audit = session.workspace.auditAt(textDocument.uri);
  if (!audit) return [];
  const { verdicts, text } = await audit.settled("citationsDone");
  // VS Code merges providers' links as sorted lists, and otherwise shows a link twice.
  const inFileOrder = [...verdicts.citations].sort(([a], [b]) => a.span.start - b.span.start);
  return inFileOrder.flatMap(([citation, verdict]): DocumentLink[] => {
    const { label, address } = partsOf(text, citation);
    const span = citation.form === "keys" ? citation.pathSpan : label;
    const link = { range: audit.range(span), tooltip: `Go to ${printPlace(verdict.place)}` };
    // A command finds the place when it is clicked; an editor asks for links again only when the audit is edited.
    // VS Code decodes a command link's arguments twice.
    const target = encodeURIComponent(encodeURIComponent(JSON.stringify([{ audit: audit.uri, offset: span.start }])));
    // Our client draws no line under an address. Left unlinked, it would be linked to the browser.
    if (session.isRichClient)
      return [span, address ?? []]
        .flat()
        .map((part) => ({ ...link, range: audit.range(part), target: `command:auditlens.openEvidence?${target}` }));
    const [location] = citedLocations(session, audit, verdict);
    return location ? [{ ...link, target: `${location.uri}#L${location.range.start.line + 1}` }] : [];
  });
}
