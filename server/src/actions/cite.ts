// Files lines of code as evidence, by their place at the pin.
import * as z from "zod";
import type { CitationDraft } from "../audit/editor";
import type { Audit, Place } from "../audit/model";
import { type Owner, ownersOf } from "../audit/owners";
import { Refusal } from "../audit/refusal";
import { clip, parsePlace, pinOf, printPlace, samePlace } from "../audit/values";
import { pickQuote } from "../evidence/quote";
import type { Tree } from "../evidence/repository";
import { releaseCitedLeads } from "../rules/leads";
import { type ActionContext, defineAction, prose } from "./action";
import { placeInCommit, treeOf } from "./commits";
import { ownerAt, target } from "./targets";

export const place = z.string().transform((text, context): Place => {
  const parsed = parsePlace(text);
  if (!parsed) context.addIssue(`"${clip(text)}" is not a path with lines, such as src/run.py:10-20`);
  return parsed ?? z.NEVER;
});

/** `phrase` makes the quote where it is a part of one line. */
export async function draftCitation(
  { reading, repository }: ActionContext,
  from: Tree,
  selected: Place,
  phrase = "",
): Promise<CitationDraft> {
  const pin = await treeOf(repository, pinOf(reading.audit));
  const { place, file } = await placeInCommit(from, pin, selected);
  if (file.isBlank(place)) throw new Refusal(`${printPlace(selected)} is blank, so it shows nothing.`);
  const isPhrase = !phrase.includes("\n") && phrase.trim().length > 2 && file.holds(place, phrase);
  return {
    type: "citation",
    place,
    commit: pin.commit ?? "",
    quote: pickQuote(isPhrase ? [phrase] : file.slice(place)),
  };
}

/** The last used first, then those with no evidence, each group in file order. A lead's criterion goes before all. */
export function rankOwners(audit: Audit, lastUsed: string | undefined, criterion?: string): Owner[] {
  const rank = (owner: Owner): number =>
    (criterion && owner.criterion?.id !== criterion ? 3 : 0) +
    (owner.key === lastUsed ? 0 : owner.node.evidence.length === 0 ? 1 : 2);
  return ownersOf(audit).toSorted((a, b) => rank(a) - rank(b));
}

export function alreadyCites(owner: Owner, draft: CitationDraft): boolean {
  return owner.node.evidence.some(
    (item) =>
      item.type === "citation" && samePlace(item.place, draft.place) && (item.commit ?? draft.commit) === draft.commit,
  );
}

export const cite = defineAction(
  {
    target,
    place: place.describe("A path from the repository's root and its lines, such as src/run.py:10-20."),
    commit: z.string().optional().describe("The commit that the lines are counted in. By default, the working tree."),
    phrase: z.string().optional().describe("The words within the lines that matter most, for the quote."),
    note: prose("A remark on this evidence.").optional(),
    replaces: place.optional().describe("A citation of the target that this one takes the place of."),
  },
  async ({ note, replaces, ...input }, context) => {
    const { repository } = context;
    const from = input.commit === undefined ? repository.working : await treeOf(repository, input.commit);
    const draft = { ...(await draftCitation(context, from, input.place, input.phrase)), note };
    return [
      ({ audit, editor }) => {
        if (pinOf(audit) !== draft.commit)
          throw new Refusal("The audit was re-pinned meanwhile, so nothing was cited.");
        const owner = ownerAt(audit, input.target);
        if (alreadyCites(owner, draft)) throw new Refusal(`${owner.label} already cites ${printPlace(draft.place)}.`);
        if (!replaces) return editor.addEvidence(owner.node, draft);
        const old = owner.node.evidence.find((item) => item.type === "citation" && samePlace(item.place, replaces));
        if (old?.type !== "citation") throw new Refusal(`${owner.label} does not cite ${printPlace(replaces)}.`);
        return editor.rewriteCitation(old, { ...draft, quote: old.quote && (draft.quote ?? "") });
      },
      releaseCitedLeads,
    ];
  },
);
