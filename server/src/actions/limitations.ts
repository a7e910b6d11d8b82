import { defineAction, prose } from "./action";

export const addLimitation = defineAction({ text: prose("Something that the audit does not cover.") }, ({ text }) => [
  ({ editor }) => editor.addLimitation(text),
]);
