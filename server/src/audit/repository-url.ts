// A repository has several addresses: to browse it, and to clone it over https or ssh.
import { hostAt } from "./hosts";

/** Bitbucket Server's own port for ssh. */
const BITBUCKET_SSH_PORT = "7999";
/** `ssh.dev.azure.com:v3/org/project/name`, and the same at the older `vs-ssh.visualstudio.com`. */
const AZURE_SSH = /^https:\/\/(?:dev\.azure|vs-ssh\.visualstudio)\.com\/v3\/([^/]+\/[^/]+)\/([^/]+)$/i;
/** `SERVER/scm/key/name`, where the key of a person's own repository is `~user`. */
const BITBUCKET_CLONE = /^(.+)\/scm\/(~?)([^/]+)\/([^/]+)$/;

/** Spellings of one repository's web address, each with the one that it is compared by. */
const SYNONYMS: [RegExp, string][] = [
  [/^www\./, ""],
  [/^([^./]+)\.visualstudio\.com(\/defaultcollection)?\//, "dev.azure.com/$1/"],
  // Azure DevOps leaves out a project that has its repository's name.
  [/^(dev\.azure\.com\/[^/]+)\/_git\/([^/]+)$/, "$1/$2/_git/$2"],
  // Bitbucket Server's ssh address has only the key and the name.
  [/^([^/]+)(?:\/[^/]+)?\/projects\/([^/]+)\/repos\//, "$1/$2/"],
  [/^([^/]+)(?:\/[^/]+)?\/users\/([^/]+)\/repos\//, "$1/~$2/"],
];

/** The repository's page, for the address of that page or of a clone over http. */
export function repositoryPage(address: string): string {
  const base = address
    .trim()
    .replace(/\/\/[^/@]*@/, "//")
    .replace(/(\.git)?\/?$/i, "")
    .replace(/(\/repos\/[^/]+)\/browse$/, "$1");
  const [, server, isPersonal, key = "", name] = (hostAt(base) ? null : BITBUCKET_CLONE.exec(base)) ?? [];
  if (!server) return base;
  return `${server}/${isPersonal ? `users/${key}` : `projects/${key.toUpperCase()}`}/repos/${name}`;
}

/** The https address of a remote, without credentials or an ssh port. None for a local one. */
export function webUrl(remote: string): string | undefined {
  const scpStyle = /^(?:[^@/]+@)?([^/:]{2,}):(?!\/\/)\/?(.+)$/.exec(remote);
  const address = scpStyle ? `ssh://${scpStyle[1]}/${scpStyle[2]}` : remote;
  if (!URL.canParse(address)) return undefined;
  const { protocol, host, hostname, port, pathname } = new URL(address);
  if (!hostname || protocol === "file:") return undefined;
  if (protocol.startsWith("http")) return repositoryPage(`https://${host}${pathname}`);

  const server = `https://${hostname.replace(/^(alt)?ssh\.(?=.+\.)/, "")}`;
  const mayBeBitbucketServer = port === BITBUCKET_SSH_PORT || /^(bitbucket|stash)\./i.test(hostname);
  const folder = mayBeBitbucketServer && !hostAt(server + pathname) ? "/scm" : "";
  return repositoryPage(server + folder + pathname).replace(AZURE_SSH, "https://dev.azure.com/$1/_git/$2");
}

export function sameRepository(a: string, b: string): boolean {
  if (a === b) return true;
  // An ssh address does not say which port the web server has.
  const hasPorts = [a, b].every((url) => /^https?:/i.test(url));
  const identity = (url: string): string => {
    const address = (webUrl(url) ?? url).toLowerCase().replace("https://", "");
    const name = SYNONYMS.reduce((text, [spelling, usual]) => text.replace(spelling, usual), address);
    return hasPorts ? name : name.replace(/:\d+\//, "/");
  };
  return identity(a) === identity(b);
}
