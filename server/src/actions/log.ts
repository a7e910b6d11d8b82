import { printLevel } from "../../../rubric/print";
import { Refusal } from "../audit/refusal";
import { defineAction, prose } from "./action";
import { level } from "./rate";
import { ratedParameterAt, target } from "./targets";

export const logChange = defineAction(
  { target, from: level.describe("The earlier level."), reason: prose("Why the level changed.") },
  ({ from, reason, ...input }) => [
    ({ audit, editor }) => {
      const { criterion, parameter, level: to } = ratedParameterAt(audit, input.target);
      if (to === from) throw new Refusal(`${input.target} is still ${printLevel(to)}, so there is no change to log.`);
      return editor.addLogEntry({ criterion: criterion.id, parameter, from, to, text: reason });
    },
  ],
);
