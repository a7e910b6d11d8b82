// The keys that menus and key bindings test, so that commands show only where they apply.
import { commands, type Disposable, window } from "vscode";
import type { Audits } from "./audits";

export function trackContext(audits: Audits): Disposable[] {
  const known = new Map<string, boolean>();
  const update = (): void => {
    const uri = window.activeTextEditor?.document.uri;
    const keys = {
      hasAudit: audits.all.length > 0,
      hasUnchecked: audits.all.some(({ unchecked }) => unchecked),
      inAudit: audits.at(uri) !== undefined,
      inSource: audits.over(uri).length > 0,
    };
    for (const [key, value] of Object.entries(keys)) {
      if (known.get(key) !== value) void commands.executeCommand("setContext", `auditlens.${key}`, value);
      known.set(key, value);
    }
  };
  update();
  return [audits.onDidChange(update), window.onDidChangeActiveTextEditor(update)];
}
