import { expect, test } from "vitest";
import { addLaterCommit } from "../../scripts/demo-repository";
import { acceptEverywhere } from "../../server/src/actions/accept-everywhere";
import { perform } from "../../server/src/actions/action";
import { check } from "../../server/src/actions/check";
import { occurrencesOf } from "../../server/src/audit/owners";
import { nameOf } from "../../server/src/rules/state";
import { contextIn } from "../support/actions";
import { auditlens } from "../support/cli";
import { demo, withEvidence } from "../support/repository";

async function acceptanceIn(repo) {
  const pin = addLaterCommit(repo.root);
  auditlens(repo.root, ["repin", repo.name]);
  const { reading, repository } = await contextIn(repo);
  const { item } = occurrencesOf(reading.audit).find((each) => nameOf(each.item) === "agent/approval.py:4");
  return { pin, request: acceptEverywhere(await check(reading, repository), item, 0) };
}

test("lines that one rating cites twice are both accepted", async () => {
  const twice = { file: "agent/approval.py", lines: 4 };
  const repo = withEvidence(demo(), twice, twice);
  const { pin, request } = await acceptanceIn(repo);
  const { text } = await perform(await contextIn(repo), request);
  expect([...text.matchAll(/(\w+)\/agent\/approval.py#L4\)/g)].map(([, commit]) => commit)).toEqual(Array(4).fill(pin));
});

test("nothing is accepted in an audit that was re-pinned meanwhile", async () => {
  const repo = demo();
  const { pin, request } = await acceptanceIn(repo);
  repo.edit(repo.name, `\`${pin}\``, `\`${repo.commit()}\``);
  await expect(perform(await contextIn(repo), request)).rejects.toThrow("re-pinned meanwhile");
});
