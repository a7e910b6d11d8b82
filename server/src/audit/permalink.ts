// Links to lines at a commit, on GitHub (Enterprise too), GitLab and Bitbucket.
import type { Place } from "./model";

type Host = "github" | "gitlab" | "bitbucket";

const HOSTS: Record<Host, { route: string; line: string; to: string }> = {
  github: { route: "/blob/", line: "#L", to: "-L" },
  gitlab: { route: "/-/blob/", line: "#L", to: "-" },
  bitbucket: { route: "/src/", line: "#lines-", to: ":" },
};

/** Hosts show these rendered, with no lines to mark, unless the link asks for the source. */
const RENDERED = /\.(md|mdx|markdown|mdown|mkdn?|rst|adoc|asciidoc|org|textile|rdoc|pod|ipynb|csv|tsv|svg)$/i;
const PLAIN = "?plain=1";

export interface Permalink {
  repoUrl: string;
  commit: string;
  path: string;
  lines?: Omit<Place, "path">;
}

function repositoryBase(repoUrl: string): string {
  return repoUrl.trim().replace(/(\.git)?\/?$/i, "");
}

function hostOf(repoUrl: string): Host | undefined {
  const name = /^https?:\/\/(?:[^/@]*@)?([^/:]+)(?::\d+)?\/[^\s?#<>()[\]]+\/[^\s?#<>()[\]]+$/i.exec(repoUrl)?.[1];
  if (!name) return undefined;
  if (/(^|[.-])gitlab([.-]|$)/i.test(name)) return "gitlab";
  if (/^(www\.)?bitbucket\.org$/i.test(name)) return "bitbucket";
  return /(^|[.-])(github|ghe)([.-]|$)/i.test(name) ? "github" : undefined;
}

/** The https address of a remote, without credentials or an ssh port. None for a local one. */
export function webUrl(remote: string): string | undefined {
  const scpStyle = /^(?:[^@/]+@)?([^/:]{2,}):(?!\/\/)\/?(.+)$/.exec(remote);
  const address = scpStyle ? `ssh://${scpStyle[1]}/${scpStyle[2]}` : remote;
  if (!URL.canParse(address)) return undefined;
  const url = new URL(address);
  if (!url.hostname || url.protocol === "file:") return undefined;
  const host = url.protocol.startsWith("http") ? url.host : url.hostname.replace(/^(alt)?ssh\.(?=.+\.)/, "");
  return repositoryBase(`https://${host}${url.pathname}`);
}

export function sameRepository(a: string, b: string): boolean {
  const name = (url: string): string => (webUrl(url) ?? url).toLowerCase().replace("//www.", "//");
  return a === b || name(a) === name(b);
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

function anchor(host: Host, { start, end }: Place): string {
  return `${HOSTS[host].line}${start}${end === start ? "" : HOSTS[host].to + end}`;
}

function sourceView(host: Host, path: string): string {
  return host !== "bitbucket" && RENDERED.test(path) ? PLAIN : "";
}

const LINK =
  /^(https?:\/\/[^/]+\/(?:[^?#]+?(?=\/-\/blob\/)|[^/]+\/[^/]+))(\/-\/blob\/|\/blob\/|\/src\/)([^/]+)\/([^?#]+)(\?[^#]*)?(?:#(.*))?$/i;
const ANCHOR = /^(?:L|lines-)(\d+)(?:C\d+)?(?:[-:]L?(\d+)(?:C\d+)?)?$/i;

function decodePath(path: string): string {
  return path.replace(/(%[0-9a-f]{2})+/gi, (bytes) => Buffer.from(bytes.replaceAll("%", ""), "hex").toString());
}

export function parsePermalink(url: string): Permalink | undefined {
  const [, repoUrl, , commit, path, , fragment] = LINK.exec(url) ?? [];
  if (!repoUrl || !commit || !path) return undefined;
  const lines = ANCHOR.exec(fragment ?? "");
  return {
    repoUrl,
    commit: /^[0-9a-f]+$/i.test(commit) ? commit.toLowerCase() : commit,
    path: decodePath(path),
    lines: lines ? { start: Number(lines[1]), end: Number(lines[2] ?? lines[1]) } : undefined,
  };
}

function hostOfRoute(route: string | undefined): Host | undefined {
  return (Object.keys(HOSTS) as Host[]).find((host) => HOSTS[host].route === route);
}

/** Makes the links of one repository. */
export class Linker {
  private readonly base: string;
  private readonly host: Host | undefined;

  /** A self-hosted server whose name does not tell its kind is known by the links that the audit already has. */
  constructor(repoUrl: string | undefined, examples: string[] = []) {
    this.base = repositoryBase(repoUrl ?? "").replace(/\/\/[^/@]*@/, "//");
    const example = (): string | undefined => examples.find((url) => url.startsWith(`${this.base}/`));
    this.host = hostOf(this.base) ?? hostOfRoute(LINK.exec(example() ?? "")?.[2]);
  }

  /** None for a host without permalinks. */
  link(commit: string, place: Place, style: "new" | "published" = "new"): string | undefined {
    const { host } = this;
    if (!host) return undefined;
    const path = style === "new" ? encodePath(place.path) + sourceView(host, place.path) : publishedPath(place.path);
    return `${this.base}${HOSTS[host].route}${commit}/${path}${anchor(host, place)}`;
  }

  /** Changes only the parts of a link that have to change. */
  relink(url: string, commit: string, place: Place): string | undefined {
    const [, repoUrl, route, , path, query = ""] = LINK.exec(url) ?? [];
    const host = hostOfRoute(route);
    if (!repoUrl || !path || !host || !sameRepository(repoUrl, this.base)) return this.link(commit, place);
    const lackedPlain = !query && sourceView(host, decodePath(path));
    const file =
      decodePath(path) === place.path
        ? path + query
        : encodePath(place.path) + (lackedPlain ? "" : sourceView(host, place.path));
    return `${repoUrl}${route}${commit}/${file}${anchor(host, place)}`;
  }
}
