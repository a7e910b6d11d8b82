import { basename } from "node:path";
import { criterionIds } from "../../../rubric";
import { scoreAll } from "../../../rubric/score";
import { type Audit, type Claim, emptyAudit, type Format } from "../audit/model";
import { webUrl } from "../audit/permalink";
import { Refusal } from "../audit/refusal";
import { PLACEHOLDER } from "../audit/values";
import type { Repository } from "../evidence/repository";
import { renderMarkdown } from "../formats/markdown/render";
import { renderScorecard } from "../formats/scorecard/render";

export async function repositoryUrl(repository: Repository): Promise<string | undefined> {
  return (await repository.remotes()).map(webUrl).find(Boolean);
}

/** An audit of HEAD with nothing rated. */
export async function skeleton(
  repository: Repository,
  format: Format,
  date: string,
  url: string | undefined,
): Promise<string> {
  const commit = await repository.resolve("HEAD");
  if (!commit)
    throw new Refusal(
      `There is no commit to pin in ${repository.root}. An audit needs git, and a repository with a commit.`,
    );
  const { span } = emptyAudit(format);
  const claim = (value: string): Claim => ({ value, span });
  const audit: Audit = {
    ...emptyAudit(format),
    name: claim(basename(url ?? repository.root)),
    repoUrl: url === undefined ? undefined : claim(url),
    commit: claim(commit),
    date: claim(date),
    headline: claim(`${PLACEHOLDER}: the headline, in a few sentences for whoever deploys this agent.`),
    limitations: [`${PLACEHOLDER}: what this audit does not cover.`],
    criteria: criterionIds.map((id) => ({
      id,
      summary: `${PLACEHOLDER}: one paragraph on what was found.`,
      span,
      extent: span,
      default: { kind: "default", span, ratings: [], caps: [] },
      leads: [],
    })),
  };
  return format === "markdown" ? renderMarkdown(audit, scoreAll([])) : renderScorecard(audit, format);
}
