// Reads and writes links to lines at a commit.
import { GITHUB, HOSTS, type Host, hostAt, type LinkParts } from "./hosts";
import type { Place } from "./model";
import { repositoryPage, sameRepository } from "./repository-url";

export { sameRepository, webUrl } from "./repository-url";

/** Hosts show these rendered, with no lines to mark, unless the link asks for the source. */
const RENDERED = /\.(md|mdx|markdown|mdown|mkdn?|rst|adoc|asciidoc|org|textile|rdoc|pod|ipynb|csv|tsv|svg)$/i;

export interface Permalink {
  repoUrl: string;
  commit: string;
  path: string;
  lines?: Omit<Place, "path">;
}

function encodePath(path: string): string {
  const escaped = (character: string): string => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
  return Buffer.from(path)
    .toString()
    .split("/")
    .map((part) =>
      encodeURIComponent(part)
        .replace(/[()*'!]/g, escaped)
        .replaceAll("%40", "@"),
    )
    .join("/");
}

/** Published reports leave paired brackets, and all that Markdown and browsers take as it is, unencoded. */
function publishedPath(path: string): string {
  const paired = !/[()[\]]/.test(path.replace(/\([^()]*\)|\[\[[^[\]]*\]\]|\[[^[\]]*\]/g, ""));
  return paired ? path.replace(/[^\p{L}\p{N}/.()[\]$+,=@~-]/gu, encodePath) : encodePath(path);
}

function decodePath(path: string): string {
  return path.replace(/(%[0-9a-f]{2})+/gi, (bytes) => Buffer.from(bytes.replaceAll("%", ""), "hex").toString());
}

function sourceView(host: Host, path: string): string {
  return RENDERED.test(path) ? (host.sourceView ?? "") : "";
}

/** A link in one host's form is dead on a server that is known to be of another kind. */
function readLink(url: string): (LinkParts & { host: Host }) | undefined {
  for (const host of HOSTS) {
    const parts = host.read(url);
    if (!parts) continue;
    const known = hostAt(parts.repoUrl) ?? host;
    if (known === host || (host === GITHUB && known.takesGitHubLinks)) return { ...parts, host };
  }
  return undefined;
}

export function parsePermalink(url: string): Permalink | undefined {
  const link = readLink(url);
  if (!link) return undefined;
  const { repoUrl, commit, path, lines } = link;
  return {
    repoUrl,
    commit: /^[0-9a-f]+$/i.test(commit) ? commit.toLowerCase() : commit,
    path: decodePath(path),
    lines,
  };
}

/** Makes the links of one repository. */
export class Linker {
  private readonly base: string;
  private readonly host: Host | undefined;

  /** A self-hosted server whose name does not tell its kind is known by the links that the audit already has. */
  constructor(repoUrl: string | undefined, examples: string[] = []) {
    const page = repositoryPage(repoUrl ?? "");
    const isOwn = (url: string): boolean => sameRepository(readLink(url)?.repoUrl ?? url, page);
    const example = hostAt(page) ? undefined : readLink(examples.find(isOwn) ?? "");
    this.base = example?.repoUrl ?? page;
    this.host = example?.host ?? hostAt(page);
  }

  /** None for a host without permalinks. */
  link(commit: string, place: Place, style: "new" | "published" = "new"): string | undefined {
    const { host } = this;
    if (!host) return undefined;
    const file =
      style === "new"
        ? { path: encodePath(place.path), query: sourceView(host, place.path) }
        : { path: publishedPath(place.path), query: "" };
    return host.write({ repoUrl: this.base, commit, ...file, lines: place });
  }

  /** Changes only the parts of a link that have to change. */
  relink(url: string, commit: string, place: Place): string | undefined {
    const old = readLink(url);
    if (!old || !sameRepository(old.repoUrl, this.base)) return this.link(commit, place);
    const { host, path, query } = old;
    const lackedSourceView = !query && sourceView(host, decodePath(path));
    const file =
      decodePath(path) === place.path
        ? { path, query }
        : { path: encodePath(place.path), query: lackedSourceView ? "" : sourceView(host, place.path) };
    return host.write({ repoUrl: old.repoUrl, commit, ...file, lines: place });
  }
}
