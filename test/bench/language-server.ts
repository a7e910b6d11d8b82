// A real server over stdio. Each time runs from a message being sent to its last consequence coming back.
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { occurrencesOf } from "../../server/src/audit/owners";
import { isInScope } from "../../server/src/evidence/entries";
import { readAudit } from "../../server/src/formats/read";
import { Editor, lines } from "../support/language-client";
import { against, median, milliseconds, percentile, repeated, report } from "./timing";

const TOP = { line: 0, character: 0 };

class Bench {
  constructor(editor, { root }, name, log) {
    Object.assign(this, { editor, root, log, uri: editor.open(join(root, name)) });
    const { audit } = readAudit(editor.text(this.uri), name === "AUDIT.md" ? "markdown" : "yaml");
    const items = occurrencesOf(audit).flatMap(({ item, owner }) => (owner ? item : []));
    this.citations = items.filter(({ type }) => type === "citation");
    this.searches = items.filter(({ type }) => type === "search");
    this.level = audit.criteria[2].default.ratings[0].levelSpan.end - 1;
    this.prose = editor.text(this.uri).indexOf(audit.limitations.at(-1).slice(0, 20));
  }

  position(offset) {
    return this.editor.documents.get(this.uri).positionAt(offset);
  }

  overwrite(offset, text) {
    this.editor.change(this.uri, [{ range: { start: this.position(offset), end: this.position(offset + 1) }, text }]);
  }

  /** Resolves once diagnostics that pass the test, and the score that follows them, have arrived. */
  published(act, test = () => true) {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`No such diagnostics came: ${test}`)), 60_000);
      let passed = false;
      this.editor.onDiagnostics = ({ version, diagnostics }) => {
        passed = version === this.editor.documents.get(this.uri).version && test(diagnostics.map(({ code }) => code));
      };
      this.editor.onSummary = () => passed && resolve(clearTimeout(timer));
      act();
    });
  }

  /** With a pause between them, as a person makes. */
  async paced(rounds, work, pause = 20) {
    const times = [];
    for (let round = 0; round < rounds; round++) {
      times.push(await milliseconds(() => work(round)));
      await delay(pause);
    }
    return times;
  }

  async levelEdits(rounds) {
    const original = this.editor.text(this.uri)[this.level];
    const other = original === "1" ? "2" : "1";
    return this.paced(rounds, (round) =>
      this.published(() => this.overwrite(this.level, round % 2 ? original : other)),
    );
  }

  sourceEdits(rounds) {
    const source = this.editor.open(join(this.root, this.citations[0].place.path));
    const added = { range: { start: TOP, end: TOP }, text: "\n" };
    const removed = { range: lines(1), text: "" };
    return this.paced(rounds, (round) =>
      this.published(
        () => this.editor.change(source, [round % 2 ? removed : added]),
        (codes) => codes.includes("citation-moved") === (round % 2 === 0),
      ),
    );
  }

  /** Each save adds or removes a line that a search over a folder matches. */
  async saves(rounds) {
    const isInSearch = ({ scope }, { place }) =>
      scope.value.split(" ").some((each) => isInScope(place.path, each.replace(/\/$/, "")));
    const search = this.searches.find((each) => this.citations.some((citation) => isInSearch(each, citation)));
    const path = join(this.root, this.citations.find((citation) => isInSearch(search, citation)).place.path);
    const [hit] = /(?:'|\s)([^'|\s]+)(?:\|[^']*)?'?$/.exec(search.command.value).slice(1);
    const original = readFileSync(path, "utf8");
    const save = (round) => {
      writeFileSync(path, round % 2 ? original : `${original}\n${hit.replace(/\\b|\\/g, "")}\n`);
      this.editor.changedOnDisk(path);
    };
    const isCounted = (round) => (codes) => codes.includes("search-changed") === (round % 2 === 0);
    return this.paced(rounds, (round) => this.published(() => save(round), isCounted(round)), 400);
  }

  async requests(rounds) {
    const { editor, uri, citations } = this;
    const cited = (round) => citations[(round * 7) % citations.length];
    const at = (feature) => (round) =>
      editor.about(feature, uri, { position: this.position(cited(round).pathSpan.start + 2) });
    const source = editor.open(join(this.root, cited(1).place.path));
    const features = {
      hover: at("hover"),
      definition: at("definition"),
      "completion of a path": at("completion"),
      "lenses in a cited file": () => editor.about("codeLens", source),
      "lenses in the audit": () => editor.about("codeLens", uri),
      "the sidebar's rows": () => editor.request("auditlens/tree", { uri }),
      preview: () => editor.request("auditlens/preview", { uri }),
      "Cite this, to its list": () => editor.run("cite", { uri: source, range: lines(1, 2) }, null),
    };
    for (const [name, work] of Object.entries(features))
      report(name, percentile(await repeated(rounds, work), 0.95), "95th percentile");

    const original = editor.text(uri);
    const times = [];
    for (let round = 0; round < rounds; round++) {
      let chosenAt = 0;
      const choose = () => {
        chosenAt = performance.now();
        return /^C3 S/;
      };
      await editor.run("cite", { uri: source, range: lines(1, 2) }, choose);
      times.push(editor.editedAt - chosenAt);
      if (editor.text(uri) === original) throw new Error(`Nothing was cited: ${editor.messages}`);
      await this.published(() => editor.change(uri, [{ text: original }]));
    }
    report("Cite this, from the choice to the edit", percentile(times, 0.95), "95th percentile");
  }

  async processesWhileTyping() {
    const uncited = join(this.root, "uncited.py");
    writeFileSync(uncited, "x = 1\n");
    const other = this.editor.open(uncited);
    await this.editor.run("recheck", {});
    writeFileSync(this.log, "");
    await this.paced(100, (round) => this.published(() => this.overwrite(this.prose, round % 2 ? "A" : "B")), 0);
    await this.paced(100, () => this.editor.change(other, [{ range: { start: TOP, end: TOP }, text: "y" }]), 2);
    await delay(500);
    rmSync(uncited);
    return readFileSync(this.log, "utf8").split("\n").length - 1;
  }

  megabytes() {
    return Math.round(Number(execFileSync("ps", ["-o", "rss=", "-p", String(this.editor.process.pid)])) / 1024);
  }

  async memory(edits) {
    const sizes = [this.megabytes()];
    for (let done = 1; done <= edits; done++) {
      await this.published(() => this.overwrite(this.prose, done % 2 ? "A" : "B"));
      if (done % (edits / 5) === 0) sizes.push(this.megabytes());
    }
    return sizes;
  }
}

export async function timeServer(workload, name, baseline, { rounds, edits = 0 }) {
  const path = join(workload.root, name);
  const log = `${workload.root}.processes`;
  writeFileSync(path, workload.texts[name]);
  const options = { env: { PROCESS_LOG: log }, nodeFlags: ["--require", join(__dirname, "count-processes.cjs")] };
  const editor = await Editor.start([workload.root], options);
  try {
    const bench = new Bench(editor, workload, name, log);
    await editor.run("recheck", {});
    const reportRatio = (what, times) => report(what, median(times), against(baseline, median(times)));
    reportRatio("a level typed, to diagnostics and score", await bench.levelEdits(rounds));
    reportRatio("a cited file edited, to its verdicts", await bench.sourceEdits(rounds));
    reportRatio("a file saved, to its search counts", await bench.saves(10));
    await bench.requests(rounds);
    report("processes started by 200 keystrokes", String(await bench.processesWhileTyping()));
    if (edits > 0) report(`memory over ${edits} edits`, "", `${(await bench.memory(edits)).join(", ")} MB`);
    else report("memory", `${bench.megabytes()} MB`);
  } finally {
    await editor.stop();
    rmSync(path);
  }
}
