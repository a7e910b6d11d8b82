import { criterionIds, parameterIds } from "../../../rubric";
import { targetOf } from "./owners";

const [CRITERION = "", PARAMETER = ""] = [criterionIds[0], parameterIds[0]];

export const EXAMPLE_RATING = targetOf(CRITERION, "default", PARAMETER);

export const TARGET_FORMS = `a criterion (${CRITERION}), a rating (${EXAMPLE_RATING}, ${targetOf(CRITERION, "alt", PARAMETER)}), a critical gap (gap.1) or a setup step (step.1)`;
