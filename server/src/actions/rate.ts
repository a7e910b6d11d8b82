import * as z from "zod";
import { printLevel } from "../../../rubric/print";
import { LEVELS } from "../../../rubric/score";
import type { Change } from "../audit/editor";
import { mechanismKey } from "../audit/owners";
import { Refusal } from "../audit/refusal";
import { levelsOf, ratingOf } from "../audit/score";
import { STATUSES } from "../audit/values";
import { breaches, hasSearch, levelDraft } from "../rules/ratings";
import { defineAction, prose } from "./action";
import { parameterAt, target } from "./targets";

export const level = z.literal([...LEVELS, "SA"]);

export const rate = defineAction(
  {
    target,
    level: level.optional().describe("0 to 4, or SA where the risk surface does not exist."),
    finding: prose("What the code shows, in one sentence.").optional(),
    status: z.enum(STATUSES).optional().describe("Whether the finding was seen in the code or inferred."),
    next: prose("What the next level needs.").optional(),
  },
  (input) => {
    const change: Change = ({ audit, editor }) => {
      const { criterion, mechanism, parameter } = parameterAt(audit, input.target);
      const rating = ratingOf(mechanism, parameter);
      const name = `${mechanismKey(criterion, mechanism)} ${parameter}`;
      const { level = rating?.level, status = rating?.status?.value, finding, next } = input;
      const isJudged = level !== undefined && (input.level !== undefined || input.status === "inferred");
      const [breach] = isJudged ? breaches(parameter, level, status, levelsOf(mechanism)) : [];
      if (breach) throw new Refusal(`${name} cannot be ${printLevel(level)}: ${breach.reason}.`);
      if (input.level === "SA" && !hasSearch(rating))
        throw new Refusal(`${name} cannot be SA without a search that shows the surface is absent. Record one first.`);
      const leveled = input.level === undefined ? {} : levelDraft(criterion.id, parameter, rating, input.level);
      return editor.setRating(mechanism, parameter, {
        ...leveled,
        ...(next && { gap: next }),
        finding,
        status: input.status,
      });
    };
    return [change];
  },
);
