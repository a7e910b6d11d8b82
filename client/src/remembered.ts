// The audits that only their having been opened makes known, kept for this workspace across reloads.
import type { ExtensionContext } from "vscode";

const KEY = "rememberedAudits";

export function rememberedAudits({ workspaceState }: ExtensionContext): string[] {
  return workspaceState.get<string[]>(KEY, []);
}

export function rememberAudits({ workspaceState }: ExtensionContext, uris: string[]): Thenable<void> {
  return workspaceState.update(KEY, uris);
}
