// The commands that the docs give, run as they are printed.
import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import JSZip from "jszip";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { branch, editGate } from "../support/gate";
import { edited, folderAt, tempFolder } from "../support/repository";
import { PROJECT } from "../support/vsix";
import { expectToCheck, freshSource } from "./support";

const ADDRESS = "https://HOST/OWNER/auditlens.git";
const { OLDER_NODE, NEWER_NODE, POWERSHELL } = process.env;

function codeBlocks(page, heading) {
  const sections = readFileSync(join(PROJECT, page), "utf8").split(/^## /m);
  const section = sections.find((each) => each.startsWith(`${heading}\n`));
  return [...section.matchAll(/^```\w+\n(.*?)^```/gms)].map(([, code]) => code);
}

/** `npm test` hands its own settings and programs down, and a user's shell has none of them. */
function userEnv(folders, more) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cache)$)/.test(name));
  const path = process.env.PATH.split(delimiter).filter((folder) => !folder.includes("node_modules"));
  return { ...Object.fromEntries(inherited), PATH: [...folders, ...path].filter(Boolean).join(delimiter), ...more };
}

const sh = (script) => ["sh", ["-ec", script]];
const powerShell = (script) => [
  POWERSHELL,
  [
    "-NoProfile",
    "-Command",
    `$ErrorActionPreference = "Stop"; $PSNativeCommandUseErrorActionPreference = $true\n${script}`,
  ],
];

function run([program, args], cwd, env) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, encoding: "utf8" });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

test.for([
  { name: "this npm", shell: sh, isAtHand: true },
  { name: "npm 10", shell: sh, node: OLDER_NODE, major: "10", isAtHand: OLDER_NODE },
  {
    name: "npm 12 in PowerShell",
    shell: powerShell,
    node: NEWER_NODE,
    major: "12",
    isAtHand: NEWER_NODE && POWERSHELL,
  },
])(
  "the README installs the extension and the command with $name",
  async ({ shell, node, major, isAtHand }, { skip }) => {
    skip(!isAtHand, "see CONTRIBUTING.md");
    const [home, bin, prefix] = [folderAt(tempFolder()), folderAt(tempFolder()), tempFolder()];
    // In the place of VS Code, which has its own test: keeps the file that it is asked to install.
    bin.write({ code: `#!/bin/sh\n[ "$1" = --install-extension ] && cp "$2" "${home.path("installed.vsix")}"\n` });
    chmodSync(bin.path("code"), 0o755);
    const env = userEnv([bin.root, node], { npm_config_prefix: prefix });
    if (major) expect(run(shell("npm --version"), home.root, env).split(".")[0]).toBe(major);

    const script = edited(
      codeBlocks("README.md", "Install").join(""),
      ADDRESS,
      `${pathToFileURL(freshSource().root)} auditlens`,
    );
    run(shell(script), home.root, env);
    const vsix = await JSZip.loadAsync(readFileSync(home.path("installed.vsix")));
    expect(vsix.file("extension/dist/rg").unixPermissions & 0o777).toBe(0o755);
    // The install must not depend on the clone.
    home.write({ auditlens: null });
    expectToCheck(join(prefix, "bin", "auditlens"), node);
  },
);

test("the manual's GitHub Actions workflow fails a change to evidence until it is confirmed", () => {
  const [checkout, step] = parse(codeBlocks("docs/pull-requests.md", "GitHub Actions")[0]).jobs.audit.steps;
  expect([checkout.with["fetch-depth"], step.uses]).toEqual([0, "OWNER/auditlens@REF"]);
  const [action, repo, runner] = [freshSource(), branch("AUDIT.md"), folderAt(tempFolder())];
  const { inputs, runs } = parse(action.read("action.yml"));
  // The default base is an expression that only a runner can work out.
  const given = { base: "main", ...step.with };
  const inputNamed = (_, name) => given[name] ?? inputs[name].default;
  const [build, check] = runs.steps.filter((each) => each.run);
  const runStep = ({ shell, run: script, env = {} }) => {
    runner.write({ summary: "" });
    const filled = Object.entries(env).map(([key, value]) => [
      key,
      value.replace(/\$\{\{ inputs\.(\w+) }}/, inputNamed),
    ]);
    const job = { GITHUB_ACTION_PATH: action.root, GITHUB_STEP_SUMMARY: runner.path("summary") };
    const options = { cwd: repo.root, env: userEnv([NEWER_NODE], { ...job, ...Object.fromEntries(filled) }) };
    const { status, stdout, stderr } = spawnSync(shell, ["-eo", "pipefail", "-c", script], options);
    return { status, log: `${stdout}${stderr}`, summary: runner.read("summary") };
  };
  const built = runStep(build);
  expect(built.status, built.log).toBe(0);

  editGate(repo);
  repo.commit();
  const failed = runStep(check);
  expect(failed).toMatchObject({ status: 1, log: expect.stringContaining("::warning file=agent/approval.py,") });
  const [, command] = /`auditlens (review .*)`/.exec(failed.summary);
  run(sh(`node "${action.path("dist/cli.js")}" ${command}`), repo.root, userEnv([NEWER_NODE]));
  repo.commit();
  expect(runStep(check)).toMatchObject({ status: 0, summary: expect.stringContaining("confirmed by Author") });
});
