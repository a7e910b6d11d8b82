// How each kind of code host spells a link to lines at a commit.
import type { Place } from "./model";

type Lines = Omit<Place, "path">;

/** The path and query are percent-encoded, as they are in the link. */
export interface LinkParts {
  repoUrl: string;
  commit: string;
  path: string;
  query: string;
  lines?: Lines;
}

export interface Host {
  /** Tells it by a repository's address. Any other server of its kind is known by a link to it. */
  address: RegExp;
  /** The query that shows a rendered file, such as a README, as source with lines to mark. */
  sourceView?: string;
  /** It redirects links in GitHub's form. */
  takesGitHubLinks?: boolean;
  read(url: string): LinkParts | undefined;
  write(parts: Required<LinkParts>): string;
}

const SERVER = "https?://[^/?#]+";
const FOLDER = "/[^/?#]+";
const FOLDERS = "/[^?#]+?";
const QUERY_AND_FRAGMENT = String.raw`(?<query>\?[^#]*)?(?:#(?<fragment>.*))?`;
/** `L7`, `L7-L9`, `L7-9`, `L7C5-L9C2` or `lines-7:9`. */
const LINE_ANCHOR = /^(?:L|lines-)(\d+)(?:C\d+)?(?:[-:]L?(\d+)(?:C\d+)?)?$/i;

const whole = (pattern: string): RegExp => new RegExp(`^${pattern}$`, "i");
/** A server with one of these words in its name, such as `gitlab.example.com` or `code-gitlab.example`. */
const serverNamed = (words: string): RegExp => whole(`https?://(?:[^/]*[.-])?(?:${words})(?:[.:-][^/]*)?${FOLDER}/.+`);
const parametersOf = (query = ""): URLSearchParams => new URLSearchParams(query.replaceAll("&amp;", "&"));
const printRange = ({ start, end }: Lines, to: string): string => (end === start ? `${start}` : `${start}${to}${end}`);

function readRange(pattern: RegExp, fragment = ""): Lines | undefined {
  const [, start, end = start] = pattern.exec(fragment) ?? [];
  return start ? { start: Number(start), end: Number(end) } : undefined;
}

/** Links of the form `REPOSITORY/route/COMMIT/PATH#anchor`. `routes` is a pattern for all that are read. */
function routed(form: {
  repository: string;
  route: string;
  routes?: string;
  anchor: [string, string];
}): Pick<Host, "read" | "write"> {
  const { repository, route, routes = route, anchor } = form;
  const link = whole(
    `(?<repoUrl>${SERVER}${repository})${routes}(?<commit>[^/?#]+)/(?<path>[^?#]+)${QUERY_AND_FRAGMENT}`,
  );
  return {
    read(url) {
      const { repoUrl, commit = "", path = "", query = "", fragment } = link.exec(url)?.groups ?? {};
      return repoUrl ? { repoUrl, commit, path, query, lines: readRange(LINE_ANCHOR, fragment) } : undefined;
    },
    write: ({ repoUrl, commit, path, query, lines }) =>
      `${repoUrl}${route}${commit}/${path}${query}${anchor[0]}${printRange(lines, anchor[1])}`,
  };
}

const AZURE_REPOSITORY = `${SERVER}${FOLDERS}/_git${FOLDER}`;
const AZURE_LINK = whole(`(?<repoUrl>${AZURE_REPOSITORY})/?${QUERY_AND_FRAGMENT}`);

/** `?path=/a.py&version=GCsha&line=7&lineEnd=10&lineEndColumn=1` selects up to the start of line 10, so 7 to 9. */
const AZURE_DEVOPS: Host = {
  address: whole(AZURE_REPOSITORY),
  read(url) {
    const { repoUrl, query } = AZURE_LINK.exec(url)?.groups ?? {};
    const parameters = parametersOf(query);
    const path = parameters.get("path")?.replace(/^\//, "");
    // GC is for a commit, GB for a branch and GT for a tag.
    const commit = /^G[CBT](.+)/.exec(parameters.get("version") ?? "")?.[1];
    if (!repoUrl || !path || !commit) return undefined;
    const start = parameters.get("line");
    const lines = readRange(/^(\d+)-(\d+)$/, `${start}-${parameters.get("lineEnd") ?? start}`);
    if (lines && lines.end > lines.start && parameters.get("lineEndColumn") === "1") lines.end--;
    return { repoUrl, commit, path: path.split("/").map(encodeURIComponent).join("/"), query: "", lines };
  },
  write: ({ repoUrl, commit, path, lines }) =>
    `${repoUrl}?path=/${path.replaceAll("+", "%2B")}&version=GC${commit}&line=${lines.start}&lineEnd=${lines.end + 1}&lineStartColumn=1&lineEndColumn=1`,
};

const BITBUCKET_SERVER_REPOSITORY = `${SERVER}(?:${FOLDER})?/(?:projects|users)${FOLDER}/repos${FOLDER}`;
const BITBUCKET_SERVER_LINK = whole(
  `(?<repoUrl>${BITBUCKET_SERVER_REPOSITORY})/browse/(?<path>[^?#]+)${QUERY_AND_FRAGMENT}`,
);

/** `/projects/KEY/repos/name/browse/a.py?at=sha#7-9` */
const BITBUCKET_SERVER: Host = {
  address: whole(BITBUCKET_SERVER_REPOSITORY),
  read(url) {
    const { repoUrl, path = "", query, fragment } = BITBUCKET_SERVER_LINK.exec(url)?.groups ?? {};
    const commit = parametersOf(query).get("at");
    if (!repoUrl || !commit) return undefined;
    return { repoUrl, commit, path, query: "", lines: readRange(/^(\d+)(?:-(\d+))?$/, fragment) };
  },
  write: ({ repoUrl, commit, path, lines }) => `${repoUrl}/browse/${path}?at=${commit}#${printRange(lines, "-")}`,
};

const GITLAB: Host = {
  address: serverNamed("gitlab"),
  sourceView: "?plain=1",
  takesGitHubLinks: true,
  ...routed({ repository: FOLDERS, route: "/-/blob/", anchor: ["#L", "-"] }),
};

export const GITHUB: Host = {
  address: serverNamed("github|ghe"),
  sourceView: "?plain=1",
  ...routed({ repository: FOLDER + FOLDER, route: "/blob/", anchor: ["#L", "-L"] }),
};

/** Forgejo too, and so Codeberg. The server may sit in a folder. */
const GITEA: Host = {
  address: serverNamed("gitea|forgejo|codeberg"),
  sourceView: "?display=source",
  takesGitHubLinks: true,
  ...routed({
    repository: `(?:${FOLDER}){2,3}?`,
    route: "/src/commit/",
    routes: "/src/(?:commit|branch|tag)/",
    anchor: ["#L", "-L"],
  }),
};

const BITBUCKET_CLOUD: Host = {
  address: whole(String.raw`https?://(?:www\.)?bitbucket\.org${FOLDER}/.+`),
  ...routed({ repository: FOLDER + FOLDER, route: "/src/", anchor: ["#lines-", ":"] }),
};

/** Where two could read a link, the earlier is right. */
export const HOSTS = [AZURE_DEVOPS, BITBUCKET_SERVER, GITLAB, GITHUB, GITEA, BITBUCKET_CLOUD];

export function hostAt(repoUrl: string): Host | undefined {
  return /[\s?#<>()[\]]/.test(repoUrl) ? undefined : HOSTS.find(({ address }) => address.test(repoUrl));
}
