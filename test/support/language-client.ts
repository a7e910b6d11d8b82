// A real server over stdio, and an editor's side of the protocol.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createProtocolConnection } from "vscode-languageserver-protocol/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import { CLI } from "./cli";
import { until } from "./until";

export const uriOf = (path) => URI.file(path).toString();

const RICH = {
  workspace: { workspaceEdit: { documentChanges: true }, applyEdit: true, workspaceFolders: true },
  window: { showDocument: { support: true } },
};

export class Editor {
  documents = new Map();
  diagnostics = new Map();
  summaries = new Map();
  messages = [];
  /** What the server asked and showed, in order. */
  prompts = [];
  shown = [];
  edits = [];
  errors = [];
  /** Each prompt takes the next: a pattern for a list's item, a text for an input box, null for Escape, or a function. */
  answers = [];
  onDiagnostics = () => {};
  onSummary = () => {};
  editedAt = 0;

  static async start(
    folders,
    { rich = true, capabilities = rich ? RICH : {}, settings, remembered, env, nodeFlags = [] } = {},
  ) {
    const editor = new Editor(env, nodeFlags);
    const workspaceFolders = folders.map((path) => ({ uri: uriOf(path), name: path }));
    const initializationOptions = { richClient: rich, settings, remembered };
    const params = { processId: null, rootUri: null, workspaceFolders, capabilities, initializationOptions };
    editor.capabilities = (await editor.request("initialize", params)).capabilities;
    await editor.notify("initialized", {});
    return editor;
  }

  constructor(env, nodeFlags) {
    this.process = spawn(process.execPath, [...nodeFlags, CLI, "lsp"], { env: { ...process.env, ...env } });
    this.exited = new Promise((resolve) => this.process.on("exit", resolve));
    this.connection = createProtocolConnection(this.process.stdout, this.process.stdin);
    const notifications = {
      "textDocument/publishDiagnostics": (params) => {
        this.diagnostics.set(params.uri, params.diagnostics);
        this.onDiagnostics(params);
      },
      "auditlens/changed": ({ uri, summary }) => {
        this.summaries.set(uri, summary);
        this.onSummary();
      },
      "window/showMessage": ({ message }) => this.messages.push(message),
      "window/logMessage": ({ type, message }) => type === 1 && this.errors.push(message),
    };
    const record = (params) => {
      this.shown.push(params);
      return { success: true };
    };
    const requests = {
      "auditlens/pick": (params) => this.choose(params, params.items),
      "auditlens/input": (params) => this.answer(params),
      "window/showMessageRequest": async (params) => {
        const items = params.actions.map(({ title }) => ({ label: title }));
        return params.actions[await this.choose(params, items)] ?? null;
      },
      "workspace/applyEdit": ({ edit }) => ({ applied: this.apply(edit) }),
      "auditlens/load": ({ uri }) => void this.open(URI.parse(uri).fsPath),
      "window/showDocument": record,
      "auditlens/showDiff": record,
      "auditlens/copy": record,
      "auditlens/saveAs": (params) => record(params) && params.suggested,
      "auditlens/closeDiff": () => null,
      "workspace/diagnostic/refresh": () => void this.shown.push("refresh"),
    };
    for (const [method, handler] of Object.entries(notifications)) this.connection.onNotification(method, handler);
    for (const [method, handler] of Object.entries(requests)) this.connection.onRequest(method, handler);
    this.connection.listen();
  }

  async answer(params) {
    this.prompts.push(params);
    const next = this.answers.shift() ?? null;
    return typeof next === "function" ? next(params) : next;
  }

  async choose(params, items) {
    const pattern = await this.answer(params);
    if (!pattern) return null;
    const index = items.findIndex(({ label, description = "" }) => pattern.test(`${label} ${description}`));
    if (index < 0) throw new Error(`${pattern} is not among ${items.map(({ label }) => label)}`);
    return index;
  }

  request(method, params) {
    return this.connection.sendRequest(method, params);
  }

  notify(method, params) {
    return this.connection.sendNotification(method, params);
  }

  open(path, uri = uriOf(path)) {
    if (this.documents.has(uri)) return uri;
    const text = readFileSync(path, "utf8").replace(/^\uFEFF/, "");
    this.documents.set(uri, TextDocument.create(uri, "", 1, text));
    this.notify("textDocument/didOpen", { textDocument: { uri, languageId: "", version: 1, text } });
    return uri;
  }

  text(uri) {
    return this.documents.get(uri).getText();
  }

  rangeOf(uri, needle) {
    const document = this.documents.get(uri);
    const at = document.getText().indexOf(needle);
    if (at < 0) throw new Error(`${uri} lacks ${needle}`);
    return { start: document.positionAt(at), end: document.positionAt(at + needle.length) };
  }

  change(uri, contentChanges) {
    const document = this.documents.get(uri);
    TextDocument.update(document, contentChanges, document.version + 1);
    this.notify("textDocument/didChange", { textDocument: { uri, version: document.version }, contentChanges });
  }

  type(uri, old, text) {
    this.change(uri, [{ range: this.rangeOf(uri, old), text }]);
  }

  /** As an editor does, it refuses an edit that was made for another version. */
  apply({ changes = {}, documentChanges = [] }) {
    this.editedAt = performance.now();
    const all = [
      ...documentChanges,
      ...Object.entries(changes).map(([uri, edits]) => ({ textDocument: { uri }, edits })),
    ];
    for (const { textDocument, edits } of all) {
      const document = this.documents.get(this.open(URI.parse(textDocument.uri).fsPath, textDocument.uri));
      if ((textDocument.version ?? document.version) !== document.version) return false;
      this.edits.push(edits);
      this.change(textDocument.uri, [{ text: TextDocument.applyEdits(document, edits) }]);
    }
    return true;
  }

  changedOnDisk(...paths) {
    return this.notify("workspace/didChangeWatchedFiles", {
      changes: paths.map((path) => ({ uri: uriOf(path), type: 2 })),
    });
  }

  /** A request at the first character after the start of `needle`. */
  at(feature, uri, needle, edge = "start") {
    const position = this.rangeOf(uri, needle)[edge];
    const character = position.character + (edge === "start" ? 1 : 0);
    return this.request(`textDocument/${feature}`, { textDocument: { uri }, position: { ...position, character } });
  }

  about(feature, uri, more = {}) {
    return this.request(`textDocument/${feature}`, { textDocument: { uri }, ...more });
  }

  run(name, target, ...answers) {
    this.answers = answers;
    return this.request("workspace/executeCommand", { command: `auditlens.${name}`, arguments: [target] });
  }

  /** Waits until the errors and warnings are exactly these. */
  settlesOn(uri, expected) {
    const codes = () => this.diagnostics.get(uri)?.flatMap(({ code, severity }) => (severity <= 2 ? code : []));
    return until(
      () => codes()?.sort().join() === expected.toSorted().join(),
      () => `${expected}, but got ${JSON.stringify(this.diagnostics.get(uri)?.map(({ message }) => message))}`,
    );
  }

  diagnostic(uri, code) {
    return until(() => this.diagnostics.get(uri)?.find((each) => each.code === code), code);
  }

  async quickFix(uri, diagnostic, title) {
    const actions = await this.about("codeAction", uri, {
      range: diagnostic.range,
      context: { diagnostics: [diagnostic] },
    });
    const action = actions.find((each) => title.test(each.title));
    if (!action) throw new Error(`${title} is not among ${actions.map((each) => each.title)}`);
    this.apply(action.edit ?? (await this.request("codeAction/resolve", action)).edit);
  }

  async stop() {
    if (this.process.exitCode === null && this.process.signalCode === null) {
      await this.request("shutdown");
      await this.notify("exit");
      await this.exited;
    }
    this.connection.dispose();
  }
}

/** Whole lines, counted from 1, as Shift+Down selects them. */
export function lines(first, last = first) {
  return { start: { line: first - 1, character: 0 }, end: { line: last, character: 0 } };
}
