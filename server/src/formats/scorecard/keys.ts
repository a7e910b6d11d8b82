// The keys of each mapping in the schema. The build replaces this module with its result, so reading loads no zod.
import { ZodObject } from "zod";
import * as schema from "./schema";

type Shapes = { [Name in keyof typeof schema as (typeof schema)[Name] extends ZodObject ? Name : never]: string[] };

export const keys = Object.fromEntries(
  Object.entries(schema).flatMap(([name, part]) =>
    part instanceof ZodObject ? [[name, Object.keys(part.shape)]] : [],
  ),
) as Shapes;
