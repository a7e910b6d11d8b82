// Review marks on a real repository, with no interface in between.
import { check } from "../../server/src/actions/check";
import { planRepin } from "../../server/src/actions/repin";
import { review } from "../../server/src/actions/review";
import { claimAt } from "../../server/src/actions/targets";
import { markStateOf } from "../../server/src/rules/marks";
import { act, contextIn } from "./actions";

export const marking = (target, more = {}) =>
  review({ target, verdict: "confirmed", by: "Reviewer", date: "2030-01-02", ...more });

export async function confirm(repo, ...targets) {
  for (const target of targets) await act(repo, marking(target));
}

export function checked(repo) {
  const { reading, repository } = contextIn(repo);
  return check(reading, repository);
}

export async function markOf(repo, target) {
  const result = await checked(repo);
  return markStateOf(result, claimAt(result.audit, target));
}

export async function stateOf(repo, target) {
  return (await markOf(repo, target))?.state;
}

export async function repin(repo) {
  const { reading, repository } = contextIn(repo);
  const plan = await planRepin(reading, repository, undefined, "2030-01-03");
  repo.write({ [repo.name]: plan.text });
  return plan;
}
