// Actions on a real repository, with no interface in between.
import { perform } from "../../server/src/actions/action";
import { formatOf } from "../../server/src/formats/detect";
import { readAudit } from "../../server/src/formats/read";
import { Clones } from "../../server/src/host/clones";
import { meaning } from "./audit";

export function contextIn(repo) {
  return { reading: readAudit(repo.read(repo.name), formatOf(repo.name)), repository: new Clones().holding(repo.root) };
}

/** Saves the result, and gives all that it says. */
export async function act(repo, ...requests) {
  const { text } = await perform(contextIn(repo), ...requests);
  repo.write({ [repo.name]: text });
  return meaning(text, formatOf(repo.name));
}
