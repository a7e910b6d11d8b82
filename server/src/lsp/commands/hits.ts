// A search's hits as choices that show their code.
import type { Location } from "vscode-languageserver";
import { clip } from "../../audit/values";
import { follow, isIntact } from "../../evidence/follow";
import type { Hit, Tree } from "../../evidence/repository";
import { pinnedLocation, placeOfHit } from "../navigation";
import type { Session } from "../session";
import type { TrackedAudit } from "../tracked-audit";
import type { Choice } from "../ui";

const MOST_HITS_LISTED = 100;

export interface ShownHit {
  hit: Hit;
  location: Location;
}

/** A hit at a commit is shown in the working tree where its line is still there, and as pinned otherwise. */
export async function hitChoices(
  session: Session,
  audit: TrackedAudit,
  tree: Tree,
  hits: Hit[],
  group: string,
): Promise<Choice<ShownHit>[]> {
  const { root, working } = await audit.repository();
  const heading = hits.length > MOST_HITS_LISTED ? `${group} (the first ${MOST_HITS_LISTED} of ${hits.length})` : group;
  return Promise.all(
    hits.slice(0, MOST_HITS_LISTED).map(async (hit) => {
      const place = placeOfHit(hit);
      const file = await tree.file(hit.path);
      const followed =
        tree !== working && file.kind === "text"
          ? await follow(tree, working, place, file)
          : { now: "same", location: place };
      const present = isIntact(followed) ? followed.location : undefined;
      const location =
        present || !session.isRichClient
          ? session.workspace.uris.locationOf(root, present ?? place)
          : pinnedLocation(root, tree, place);
      return {
        label: clip(hit.text, 50),
        description: hit.line ? `${hit.path}:${hit.line}` : undefined,
        group: heading,
        preview: location,
        value: { hit, location },
      };
    }),
  );
}
