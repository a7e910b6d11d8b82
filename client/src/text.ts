/** VS Code draws `$(name)` as an icon, and a finding may well quote a shell. */
export function withoutIcons(text: string): string {
  return text.replace(/\$\((?=[\w~-]+\))/g, "\\$(");
}
