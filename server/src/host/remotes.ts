// The addresses of a clone's remotes, as they would be without this machine's shorthands.
import { webUrl } from "../audit/permalink";
import { hostKind, isIpAddress, isPublicForge, webHostOf } from "../audit/web-host";
import type { GitConfig } from "./git-config";
import { sshHostName } from "./ssh-config";

const SSH_URL = /^((?:git\+)?ssh(?:\+git)?:\/\/(?:[^@/]+@)?)([^/:]+)(.*)$/i;
/** A single letter before the colon is a drive. */
const SCP_STYLE = /^((?:[^@/]+@)?)([^/:@]{2,})(:(?!\/\/).*)$/;

/** The longest prefix wins, as in git. */
function rewritten(url: string, config: GitConfig): string {
  const rules = config.named("url", "insteadof").filter(({ value }) => url.startsWith(value));
  const [rule] = rules.sort((a, b) => b.value.length - a.value.length);
  return rule ? rule.name + url.slice(rule.value.length) : url;
}

/** With the real host for an SSH alias. None where no web host is known. */
function onWebHost(url: string): string | undefined {
  const [, before, alias, after] = SSH_URL.exec(url) ?? SCP_STYLE.exec(url) ?? [];
  if (alias === undefined) {
    const host = webHostOf(webUrl(url) ?? "");
    return host && host.kind !== "alias" ? url : undefined;
  }
  // A real name is often mapped to an address or a tunnel, at which no web server answers by that name.
  const mapped = isPublicForge(alias) ? undefined : sshHostName(alias);
  const names = mapped && !isIpAddress(mapped) && mapped !== "localhost" ? [mapped, alias] : [alias];
  const host = names.find((name) => hostKind(name.toLowerCase()) === "web");
  return host && `${before}${host}${after}`;
}

/**
 * - `gh:o/r`, where `insteadOf` makes `https://github.com/o/r` of it: the latter
 * - `https://github.com/o/r`, sent to a mirror or an alias by `insteadOf`: as written, since readers go there
 * - `git@github.com-work:o/r`: with the alias's `HostName`, and left out if it has none
 */
function addressOf(url: string, config: GitConfig): string | undefined {
  if (isPublicForge(webHostOf(webUrl(url) ?? "")?.name ?? "")) return url;
  return onWebHost(rewritten(url, config)) ?? onWebHost(url);
}

/** `origin` first. */
export function remoteAddresses(config: GitConfig): string[] {
  return config
    .named("remote", "url")
    .sort((a, b) => Number(b.name === "origin") - Number(a.name === "origin"))
    .flatMap(({ value }) => addressOf(value, config) ?? []);
}
