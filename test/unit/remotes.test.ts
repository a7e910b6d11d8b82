import { afterEach, expect, test, vi } from "vitest";
import { webUrl } from "../../server/src/audit/permalink";
import { Clone } from "../../server/src/host/clone";
import { locate } from "../../server/src/host/location";
import { problemsIn, SAMPLES } from "../support/audit";
import { folderAt, REPO_URL, repository, tempFolder } from "../support/repository";

afterEach(() => vi.unstubAllEnvs());

const HOME = {
  ".gitconfig": "[include]\npath = more.inc\n",
  "more.inc": `[url "https://github.com/"]\ninsteadOf = gh:\n[url "git@work:team/"]\ninsteadOf = gh:ours/\n[url "git@nowhere-known:"]\ninsteadOf = https://gitlab.com/\n`,
  ".ssh/config": [
    "Include conf.d/*",
    "Host github.com-* !github.com-other",
    "  HostName ssh.github.com # over port 443",
    "Match exec false",
    "  HostName wrong.example.org",
    "Host git.example.org tunnel",
    "  HostName 127.0.0.1",
    "Host corp-?",
    "  HostName %h.example.org",
  ].join("\n"),
  ".ssh/conf.d/work": 'Host work\r\n\thostname="git.example.com"\r\n',
};

test.each([
  ["gh:o/r", "https://github.com/o/r"],
  ["gh:ours/r", "https://git.example.com/team/r"],
  ["local:o/r", "https://codeberg.org/o/r"],
  ["https://gitlab.com/o/r.git", "https://gitlab.com/o/r"],
  ["git@github.com-work:o/r.git", "https://github.com/o/r"],
  ["ssh://git@work:2222/o/r", "https://git.example.com/o/r"],
  ["corp-a:o/r", "https://corp-a.example.org/o/r"],
  ["git@git.example.org:o/r", "https://git.example.org/o/r"],
  ["git@github.com-other:o/r", undefined],
  ["git@personal.github.com:o/r", undefined],
  ["git@tunnel:o/r", undefined],
  ["unknown:o/r", undefined],
  ["C:\\code\\r", undefined],
])("the remote %s is at %s", async (remote, address) => {
  const home = folderAt(tempFolder());
  home.write(HOME);
  for (const name of ["HOME", "USERPROFILE", "XDG_CONFIG_HOME"]) vi.stubEnv(name, home.root);
  vi.stubEnv("GIT_CONFIG_GLOBAL", undefined);
  const repo = repository({});
  repo.git("config", "remote.origin.url", remote);
  repo.git("config", "url.git@codeberg.org:.insteadOf", "local:");
  expect((await new Clone(locate(repo.root)).remotes()).map(webUrl)).toEqual(address ? [address] : []);
});

test.each([
  ["github.com-work", "error"],
  ["github.com_2", "error"],
  ["github.com.work", "error"],
  ["work.github.com", "error"],
  ["github-work", "error"],
  ["work", "warning"],
  ["github.example.com", undefined],
  ["www.github.com", undefined],
  ["gitea:3000", undefined],
  ["10.0.0.5", undefined],
])("an audit of a repository on %s gets: %s", (host, severity) => {
  for (const format of ["markdown", "yaml"]) {
    const text = SAMPLES[format].replaceAll(REPO_URL, REPO_URL.replace("github.com", host));
    const found = problemsIn(text, format).filter(({ code }) => code === "field-invalid");
    expect(found).toMatchObject(severity ? [{ severity, at: expect.stringContaining(host) }] : []);
  }
});
