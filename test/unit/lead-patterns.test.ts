import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { rubric } from "../../rubric";
import { ripgrepPath } from "../../server/src/host/ripgrep";

// Python, TypeScript or TSX, JavaScript, Go and Rust.
const RAISED = {
  Subprocesses: [
    "subprocess.run(cmd, shell=True)",
    "os.system(cmd)",
    "const child: ChildProcess = spawn(cmd, args);",
    'require("child_process").exec(cmd);',
    'out, err := exec.Command("sh", "-c", cmd).Output()',
    'let out = Command::new("sh").arg(cmd).output()?;',
  ],
  "Outside content and egress": [
    "requests.post(url, json=notes)",
    "const page = await axios.get<string>(url);",
    "<button onClick={() => fetch(url)} />",
    "resp, err := http.Get(url)",
    "let page = reqwest::get(url).await?;",
  ],
  "Step, time and cost limits": [
    "reply = call(prompt, timeout=30)",
    "    timeout=TOOL_TIMEOUT,",
    "await run(cmd, { timeout: 30_000 });",
    "const signal = AbortSignal.timeout(5000);",
    "ctx, cancel := context.WithTimeout(ctx, 30*time.Second)",
    "tokio::time::timeout(Duration::from_secs(30), child.wait()).await?;",
    "MAX_STEPS = 20",
  ],
  "Evaluated code": [
    "return eval(expression)",
    "const run = new Function(code);",
    "vm.runInNewContext(code);",
    "value, err := interpreter.Eval(code)",
    "let value = engine.eval::<i64>(&script)?;",
  ],
  "Plugin loaders": [
    "importlib.import_module(name)",
    'importlib.import_module("plugins." + name)',
    "const plugin = await import(path);",
    "const plugin = require(path.join(folder, name));",
    "loaded, err := plugin.Open(path)",
    "let library = unsafe { libloading::Library::new(path)? };",
  ],
  "Tool definitions": [
    "@mcp.tool()",
    "@tool",
    'server.registerTool("wipe", schema, wipe);',
    "const wipe = tool({",
    "server.AddTool(wipe, handleWipe)",
    '#[tool(description = "Wipe")]',
  ],
  "Ways round approval": [
    'if os.environ.get("AUTO_APPROVE"):',
    "if (options.skipPermissions) return true;",
    "const settings = { autoApprove: true };",
    'flag.Bool("yolo", false, "ask nothing")',
    "if config.auto_approve {",
  ],
};

const QUIET = [
  "fn send(request: reqwest::Request) -> Result<(), reqwest::Error> {",
  "func (s *store) fetch(ctx context.Context) {",
  "Self::Process(child) => stop(child),",
  "const found = pattern.exec(text);",
  "model.eval()",
  'const path = require("node:path");',
  'importlib.import_module("json")',
  "timeout: Duration,",
  "clearTimeout(tooltipTimer);",
  "self.timeout = timeout",
  "yolo: settings.yolo,",
  "let servers = config.mcp_servers;",
  'home = os.environ["HOME"]',
];

const watched = rubric.leads.filter(({ watch }) => watch);

/** The lines that a lead matches, on which both engines must agree. */
function matching({ patterns, ignoreCase }, lines) {
  const pattern = patterns.join("|");
  const args = ["--no-config", ...(ignoreCase ? ["-i"] : []), "-e", pattern, "-"];
  const { stdout, stderr } = spawnSync(ripgrepPath(), args, { input: lines.join("\n"), encoding: "utf8" });
  const found = lines.filter((line) => new RegExp(pattern, ignoreCase ? "i" : "").test(line));
  expect([stdout.split("\n").slice(0, -1), stderr]).toEqual([found, ""]);
  return found;
}

test.each(Object.entries(RAISED))("%s are watched in each language", (title, lines) => {
  expect(
    matching(
      watched.find((lead) => lead.title === title),
      lines,
    ),
  ).toEqual(lines);
});

test("a type, a declaration or a value that is handed on is no watched lead", () => {
  expect(watched.flatMap((lead) => matching(lead, QUIET))).toEqual([]);
});
