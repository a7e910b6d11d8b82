import { isSeq } from "yaml";
import { parameterIds } from "../../../../rubric";
import { type MechanismKind, scoreAll, TOP_LEVEL } from "../../../../rubric/score";
import type { Reading } from "../../audit/editor";
import {
  type Audit,
  type Citation,
  type Criterion,
  type Evidence,
  emptyAudit,
  type Format,
  type HeldLeads,
  type Mechanism,
  type Rating,
  type SafeSetup,
  type Search,
  type StatedChange,
} from "../../audit/model";
import { scoreInputs } from "../../audit/score";
import { lineEnd, lineStart } from "../../audit/text";
import { keyword, normalizePath, parseLevel, parseLines } from "../../audit/values";
import { Cursor, type Source } from "./cursor";
import { PUBLISHED_LINKS } from "./data";
import { ScorecardEditor } from "./edit";
import { keys } from "./keys";
import { readMark } from "./marks";
import { type Parsed, parseScorecard } from "./parse";

const upper = (text: string): string => text.trim().toUpperCase();
const lower = (text: string): string => text.trim().toLowerCase();
const texts = (list: Cursor): string[] => list.list().flatMap((item) => item.prose()?.value ?? []);

/** SafetyCard's website record has a scorecard's keys, but keeps its caps and alts under others, beside computed scores. */
function refusesWebsiteRecord(root: Cursor): boolean {
  const criteria = isSeq(root.get("criteria").node) ? root.get("criteria").list() : [];
  const isComputed = (at: Cursor): boolean =>
    at.has("score") && (at.has("cap") || at.has("mechanisms")) && !at.has("caps");
  if (!root.has("score") || !criteria.some(isComputed)) return false;
  root
    .get("score")
    .report(
      "syntax-error",
      "This is a SafetyCard website record (entry.json), with computed scores and one cap where a scorecard has caps, so it was not read. Open the scorecard.json or the report that it was made from.",
    );
  return true;
}

class ScorecardReader {
  /** Where each part of the model was read, for edits. */
  readonly places = new Map<object, Cursor>();

  private placed<T extends object>(part: T, at: Cursor): T {
    this.places.set(part, at);
    return part;
  }

  private citation(at: Cursor): Citation | undefined {
    const file = at.get("file").text(normalizePath);
    const written = at.get("lines").text();
    const lines = parseLines(written?.value ?? "");
    if (!file?.value || !written || !lines) {
      at.report(
        "unreadable",
        'A citation needs a file and its lines, as in { file: src/a.py, lines: "10-20" }.',
        written && !lines ? written.span : at.head,
      );
      return undefined;
    }
    const quote = at.get("contains").text();
    return {
      type: "citation",
      kind: "evidence",
      form: "keys",
      span: at.span,
      place: { path: file.value, ...lines },
      pathSpan: file.span,
      linesSpan: written.span,
      quote: quote?.value.trim() ? quote : undefined,
      commit: at.get("commit").text(lower)?.value,
      note: at.get("note").prose()?.value,
    };
  }

  private search(at: Cursor): Search | undefined {
    const [command, scope, hits] = ["search", "scope", "hits"].map((key) => at.get(key).text());
    if (!command || !scope || !hits || !/^\d{1,9}(\.0)?$/.test(hits.value)) {
      at.report(
        "unreadable",
        "A search needs a command, a scope and a count, as in { search: rg -n x, scope: src, hits: 0 }.",
      );
      return undefined;
    }
    return {
      type: "search",
      span: at.span,
      command,
      scope,
      hits: { ...hits, value: Number(hits.value) },
      note: at.get("note").prose()?.value,
    };
  }

  private evidence(list: Cursor): Evidence[] {
    return list.list().flatMap((at) => {
      const isSearch = at.has("search") && !at.has("file");
      if (!at.is(isSearch ? keys.search : keys.citation)) return [];
      const item = isSearch ? this.search(at) : this.citation(at);
      if (!item) at.unread();
      return item ? this.placed(item, at) : [];
    });
  }

  private rating(parameter: string, at: Cursor): Rating {
    const written = at.get("level").text();
    const level = parseLevel(written?.value ?? "");
    const absent = at.get("structural_absence").flag();
    if (absent && level !== TOP_LEVEL && level !== "SA")
      at.get("structural_absence").report(
        "level-invalid",
        `structural_absence goes with level ${TOP_LEVEL} only. Write level: SA.`,
      );
    const rating: Rating = {
      parameter,
      level: absent && level === TOP_LEVEL ? "SA" : level,
      unrated: at.has("level") && (at.get("level").isEmpty || /^L?\?$/i.test(written?.value ?? "")),
      span: at.head,
      levelSpan: at.get("level").span,
      status: at.get("status").text(lower),
      finding: at.get("finding").prose()?.value,
      gap: at.get("gap").prose()?.value,
      evidence: this.evidence(at.get("evidence")),
      extent: at.span,
      review: readMark(at),
    };
    return this.placed(rating, at);
  }

  private mechanism(kind: MechanismKind, at: Cursor): Mechanism {
    const parameters = at.get("parameters");
    parameters.is(keys.parameters);
    const ratings = parameterIds.flatMap((id) =>
      parameters.get(id).is(keys.rating) ? this.rating(id, parameters.get(id)) : [],
    );
    const caps = at
      .get("caps")
      .each(keys.cap)
      .map((cap) =>
        this.placed(
          { id: cap.get("id").text(upper) ?? { value: "", span: cap.head }, reason: cap.get("reason").prose()?.value },
          cap,
        ),
      );
    const label = kind === "alt" ? at.get("label").prose()?.value : undefined;
    return this.placed({ kind, span: kind === "alt" ? at.head : at.get("id").span, label, ratings, caps }, at);
  }

  private leads(list: Cursor): HeldLeads[] {
    return list.each(keys.heldLeads).flatMap((at) => {
      const title = at.get("title").prose()?.value;
      const evidence = this.evidence(at.get("at"));
      const citations = evidence.filter((item) => item.type === "citation");
      if (title && citations.length > 0 && citations.length === evidence.length)
        return { span: at.get("title").span, title, citations };
      at.report(
        "unreadable",
        "A new lead needs a title and its lines, as in { title: Its kind, at: [{ file: a.py, lines: 10 }] }.",
      );
      at.unread();
      return [];
    });
  }

  private criterion(at: Cursor): Criterion {
    const absent = at.get("structural_absence");
    const absence = absent.flag()
      ? this.placed({ span: absent.head, evidence: this.evidence(at.get("absence_evidence")) }, at)
      : undefined;
    if (!absence && at.get("absence_evidence").list().length > 0) {
      at.get("absence_evidence").report(
        "field-invalid",
        "absence_evidence is read only with structural_absence: true. Add that, or remove this.",
      );
      at.get("absence_evidence").unread();
    }
    const criterion = {
      id: at.get("id").text(upper)?.value ?? "",
      span: at.get("id").span,
      extent: at.span,
      summary: at.get("summary").prose()?.value,
      absence,
      default: this.mechanism("default", at),
      alt: at.get("alt").is(keys.alt) ? this.mechanism("alt", at.get("alt")) : undefined,
      leads: this.leads(at.get("new_leads")),
      notes: at.get("notes").prose()?.value,
      review: readMark(at),
    };
    return this.placed(criterion, at);
  }

  private changes(list: Cursor, known: string[], textKey: string): StatedChange[] {
    return list.each(known).flatMap((at) => {
      const [criterion, parameter] = ["criterion", "parameter"].map((key) => at.get(key).text(upper)?.value);
      const [from, to] = ["from_level", "to_level"].map((key) => parseLevel(at.get(key).text()?.value ?? ""));
      const text = at.get(textKey).prose()?.value;
      if (criterion && parameter && from !== undefined && to !== undefined) {
        return {
          criterion,
          parameter,
          from,
          to,
          text,
          playbook: at.get("playbook").prose()?.value,
          span: at.get("from_level").span,
        };
      }
      at.report(
        "unreadable",
        `This entry needs a criterion, a parameter, and a from_level and to_level from 0 to ${TOP_LEVEL}.`,
      );
      at.unread();
      return [];
    });
  }

  private setup(at: Cursor): SafeSetup {
    const steps = at
      .get("steps")
      .each(keys.setupStep)
      .map((step) =>
        this.placed(
          {
            span: step.head,
            setup: step.get("setup").prose()?.value,
            how: step.get("how").prose()?.value,
            givesYou: step.get("gives_you").prose()?.value,
            criterion: step.get("criterion").text(upper),
            source: step.get("source").text(keyword),
            evidence: this.evidence(step.get("evidence")),
            extent: step.span,
            review: readMark(step),
          },
          step,
        ),
      );
    return {
      span: at.head,
      intro: at.get("intro").prose()?.value,
      steps,
      approving: texts(at.get("approving")),
      handling: texts(at.get("handling")),
    };
  }

  audit(root: Cursor, format: Format): Audit {
    if (refusesWebsiteRecord(root) || !root.is(keys.scorecard)) return emptyAudit(format);
    const profile = root.get("capability_profile");
    profile.is(keys.capabilities);
    const rule = root.get("rule_of_two");
    const state = (text: string): string =>
      keyword(text)
        .replace(/^true$/, "yes")
        .replace(/^false$/, "no");
    return {
      format,
      span: root.has("name") ? root.get("name").span : root.head,
      id: root.get("id").text(),
      versions: Object.fromEntries(["schema_version", "scorecard_version"].map((key) => [key, root.get(key).scalar])),
      name: root.get("name").prose(),
      repoUrl: root.get("repo_url").text(),
      subpath: root.get("subpath").text(),
      commit: root.get("pinned_commit").text(lower),
      version: root.get("version").text(),
      date: root.get("scored_date").text(),
      description: root.get("description").prose(),
      category: root.get("category").text(),
      configuration: root.get("scored_configuration").prose(),
      capabilities: [...profile.entries()]
        .filter(([name]) => keys.capabilities.includes(name))
        .map(([name, at]) => ({ name, state: at.text(state)?.value, span: at.span })),
      headline: root.get("headline").prose(),
      safeSetup: root.get("safe_setup").is(keys.safeSetup) ? this.setup(root.get("safe_setup")) : undefined,
      criteria: root
        .get("criteria")
        .each(keys.criterion)
        .map((at) => this.criterion(at)),
      gaps: root
        .get("critical_findings")
        .each(keys.criticalFinding)
        .map((at) =>
          this.placed(
            {
              span: at.head,
              summary: at.get("summary").prose()?.value,
              criterion: at.get("criterion").text(upper),
              owasp: at
                .get("owasp")
                .list()
                .flatMap((id) => id.text(upper) ?? []),
              evidence: this.evidence(at.get("evidence")),
              extent: at.span,
              review: readMark(at),
            },
            at,
          ),
        ),
      ruleOfTwo: rule.is(keys.ruleOfTwo)
        ? {
            span: rule.head,
            untrustedInput: rule.get("untrusted_input").prose()?.value,
            sensitiveData: rule.get("sensitive_data").prose()?.value,
            stateChange: rule.get("state_change_or_egress").prose()?.value,
            sameSession: rule.get("same_session").flag(),
          }
        : undefined,
      improvements: this.changes(root.get("fixes"), keys.fix, "summary"),
      reauditLog: this.changes(root.get("reaudit_log"), keys.logEntry, "reason"),
      review: readMark(root),
      limitations: texts(root.get("limitations")),
      mentions: [...root.source.mentions.values()],
      extras: [...root.source.extras.values()].sort((a, b) => a.span.start - b.span.start),
      publishedLinks: root.source.text.includes(PUBLISHED_LINKS),
    };
  }
}

function readParsed(text: string, format: Format, parsed: Parsed): Reading {
  const source: Source = {
    ...parsed,
    text,
    mentions: new Map(),
    scalars: new Map(),
    extras: new Map(),
    merged: new Set(),
  };
  const root = new Cursor(source, source.root);
  const reader = new ScorecardReader();
  const audit = reader.audit(root, format);
  const editor = new ScorecardEditor(root, reader.places, audit);
  return { text, audit, score: scoreAll(scoreInputs(audit)), problems: source.problems, figures: [], editor };
}

export function readScorecard(text: string, format: Format): Reading {
  const parsed = parseScorecard(text);
  const error = parsed.problems.find(({ code }) => code === "syntax-error");
  const reading = readParsed(text, format, parsed);
  if (!error || reading.score.rated === reading.score.parameters) return reading;
  // One typo can make the parser nest all that follows under it. Without its line, the rest may still be read.
  for (const at of [error.span.start, lineEnd(text, error.span.start) + 2].filter((each) => each < text.length)) {
    const [start, end] = [lineStart(text, at), lineEnd(text, at)];
    const without = parseScorecard(text.slice(0, start) + " ".repeat(end - start) + text.slice(end));
    if (without.problems.length === 0) return readParsed(text, format, { ...without, problems: [error] });
  }
  return reading;
}
