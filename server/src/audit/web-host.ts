// Tells the name of a web host from an SSH alias, by the name alone.

const PUBLIC_FORGES = ["github.com", "gitlab.com", "bitbucket.org", "codeberg.org"];
/** What the forges themselves put before their names. */
const FORGE_SUBDOMAINS = ["www", "ssh", "altssh", "gist"];
const TOP_LEVEL_DOMAIN = /^([a-z]{2,}|xn--[a-z0-9-]+)$/;
const IP_ADDRESS = /^(\d+(\.\d+){3}|\[[0-9a-f:.]+\])$/;
const FORGE_WORD = /(^|[-_])(gh|github|gitlab|bitbucket|codeberg)([-_]|$)/;

/** A `short` name has no domain, so it may be an alias or a server on the local network. */
export type HostKind = "web" | "short" | "alias";

export function isPublicForge(name: string): boolean {
  return PUBLIC_FORGES.some((forge) => name === forge || FORGE_SUBDOMAINS.some((sub) => name === `${sub}.${forge}`));
}

export function isIpAddress(name: string): boolean {
  return IP_ADDRESS.test(name);
}

/**
 * - web: `github.com`, `git.example.org`, `10.0.0.5`, `localhost`
 * - short: `work`, `gitlab`
 * - alias: `github.com-work` and `github.com_2` (no such top-level domain), `work.github.com` and `github.com.work`
 *   (a forge's name with a label added), `github-work`
 */
export function hostKind(name: string): HostKind {
  if (isPublicForge(name) || isIpAddress(name) || name === "localhost") return "web";
  const labels = name.replace(/\.$/, "").split(".");
  if (labels.length === 1) return /[-_]/.test(name) && FORGE_WORD.test(name) ? "alias" : "short";
  const addsToForge = [labels.slice(1), labels.slice(0, -1)].some((rest) => PUBLIC_FORGES.includes(rest.join(".")));
  return addsToForge || !TOP_LEVEL_DOMAIN.test(labels.at(-1) ?? "") ? "alias" : "web";
}

/** None for what is no http address. An address that was made from an SSH remote has no port. */
export function webHostOf(address: string): { name: string; kind: HostKind } | undefined {
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) return undefined;
  const { hostname, port } = new URL(address);
  return { name: hostname, kind: port ? "web" : hostKind(hostname) };
}
