// What every edit to an audit is made of, whichever interface asks for it.
import * as z from "zod";
import type { Change, Reading } from "../audit/editor";
import { Refusal } from "../audit/refusal";
import type { Repository } from "../evidence/repository";
import { applyChanges } from "./change";

export interface ActionContext {
  reading: Reading;
  repository: Repository;
}

/** An action with its arguments. */
export interface Request {
  input: Record<string, unknown>;
  /** The changes find their target anew, so they hold for an audit that was edited while this waited for git. */
  plan(context: ActionContext): Promise<Change[]>;
}

export interface Action<Schema extends z.ZodObject> {
  (input: z.input<Schema>): Request;
  schema: Schema;
}

export const prose = (description: string): z.ZodString =>
  z.string().trim().min(1, "must not be empty").describe(description);

export function defineAction<Shape extends z.ZodRawShape>(
  shape: Shape,
  plan: (input: z.output<z.ZodObject<Shape>>, context: ActionContext) => Change[] | Promise<Change[]>,
): Action<z.ZodObject<Shape, z.core.$strict>> {
  const schema = z.strictObject(shape);
  const request = (input: z.input<typeof schema>): Request => ({
    input,
    async plan(context) {
      const { data, error } = schema.safeParse(input);
      if (error) throw new Refusal(error.issues.map(({ path, message }) => `${path.join(".")}: ${message}.`).join(" "));
      return plan(data as z.output<z.ZodObject<Shape>>, context);
    },
  });
  return Object.assign(request, { schema });
}

export async function planAll(context: ActionContext, requests: Request[]): Promise<Change[]> {
  return (await Promise.all(requests.map((request) => request.plan(context)))).flat();
}

/** All the requests, in order, or none. */
export async function perform(context: ActionContext, ...requests: Request[]): Promise<Reading> {
  return applyChanges(context.reading, await planAll(context, requests));
}
