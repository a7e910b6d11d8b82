// A real VS Code in a browser: code-server from CODE_SERVER (its install prefix), driven through Chromium.
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const QUIET = {
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "security.workspace.trust.startupPrompt": "never",
  "chat.disableAIFeatures": true,
  "files.autoSave": "off",
  "editor.minimap.enabled": false,
  "git.enabled": false,
};

function chromiumPath() {
  const candidates = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)));
  const path = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!path) throw new Error("Chromium was not found. Put it on PATH, or name it in CHROMIUM.");
  return path;
}

export async function startCodeServer({ vsix = undefined, restricted = false, settings = {}, env = {} } = {}) {
  const prefix = process.env.CODE_SERVER;
  if (!prefix) throw new Error("Set CODE_SERVER to a code-server install. CONTRIBUTING.md says how to get one.");
  const home = mkdtempSync(join(tmpdir(), "code-server-"));
  mkdirSync(join(home, "data", "User"), { recursive: true });
  writeFileSync(join(home, "data", "User", "settings.json"), JSON.stringify({ ...QUIET, ...settings }));
  const node = join(prefix, "bin", "node");
  const common = [
    join(prefix, "share/code-server/out/node/entry.js"),
    "--user-data-dir",
    join(home, "data"),
    "--extensions-dir",
    join(home, "extensions"),
  ];
  const options = {
    env: {
      ...process.env,
      EXTENSIONS_GALLERY: "{}",
      XDG_CONFIG_HOME: home,
      XDG_DATA_HOME: home,
      XDG_CACHE_HOME: home,
      ...env,
    },
  };
  if (vsix) execFileSync(node, [...common, "--install-extension", vsix], options);

  const flags = [
    "--auth",
    "none",
    "--bind-addr",
    "127.0.0.1:0",
    "--disable-telemetry",
    "--disable-update-check",
    "--disable-proxy",
  ];
  const server = spawn(node, [...common, ...flags, ...(restricted ? [] : ["--disable-workspace-trust"])], {
    ...options,
    detached: true,
  });
  const address = await new Promise((resolve, reject) => {
    let output = "";
    const read = (chunk) => {
      output += chunk;
      const found = /listening on http:\/\/([\d.:]+)/.exec(output);
      if (found) resolve(found[1]);
    };
    server.stdout.on("data", read);
    server.stderr.on("data", read);
    server.on("exit", () => reject(new Error(`code-server did not start:\n${output}`)));
  });

  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  const browser = await chromium.launch({ executablePath: chromiumPath(), args });
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  // The editor gets no further than its own server.
  await context.route(
    (url) => url.protocol.startsWith("http") && url.host !== address,
    (route) => route.abort(),
  );
  const page = await context.newPage();
  return {
    page,
    /** All that the extension hosts have logged. */
    log: () =>
      readdirSync(home, { recursive: true, encoding: "utf8" })
        .filter((path) => path.endsWith("remoteexthost.log"))
        .map((path) => readFileSync(join(home, path), "utf8"))
        .join(""),
    /** `paths` are launch options whose values are paths, such as extensionDevelopmentPath. */
    open(folder, paths = {}) {
      const payload = Object.entries(paths).map(([key, path]) => [key, `vscode-remote://${address}${path}`]);
      return page.goto(`http://${address}/?${new URLSearchParams({ folder, payload: JSON.stringify(payload) })}`);
    },
    async stop() {
      await browser.close();
      process.kill(-server.pid, "SIGKILL");
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
