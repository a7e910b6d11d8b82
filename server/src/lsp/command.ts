import type { Command } from "vscode-languageserver";
import type { CommandName, Target } from "./protocol";

export function command(title: string, name: CommandName | "preview", target: Target): Command {
  return { title, command: `auditlens.${name}`, arguments: [target] };
}
