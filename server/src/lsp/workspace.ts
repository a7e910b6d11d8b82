// The audits and clones that the server knows, kept in step with the editor and the disk.

import { basename, dirname } from "node:path";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Audit } from "../audit/model";
import { formatOf, isAudit } from "../formats/detect";
import { readAuditFile } from "../host/audit-files";
import type { Clone } from "../host/clone";
import { Clones, isOwnClone } from "../host/clones";
import { auditsByName, examine, nameTest, type Unreadable } from "../host/discovery";
import { probe } from "../host/disk";
import { pathWithin, realPath } from "../host/location";
import { pathsChangedIn } from "../host/paths";
import { languageOf } from "../syntax/language";
import type { Settings } from "./protocol";
import { documentFromDisk, type Home, TrackedAudit } from "./tracked-audit";
import { Uris } from "./uris";

/** Git writes many files for one command. */
const GIT_SETTLES_MILLISECONDS = 100;
const MOST_REMEMBERED = 50;

export interface WorkspaceEvents {
  published(audit: TrackedAudit): void;
  removed(uri: string): void;
  /** What `unreadableFiles` gives may have changed. */
  unreadableChanged(): void;
  /** A clone is in use, and changes below its root matter from now on. */
  attached(clone: Clone): void;
  rememberedChanged(uris: string[]): void;
  /** An audit in this folder, which is not in the workspace, stays listed, so changes to it matter. */
  listedOutside(folder: string): void;
}

function texts(list: unknown): string[] {
  return Array.isArray(list) ? list.filter((each) => typeof each === "string") : [];
}

/** Whether a change to this file's text could alter a verdict. */
function mayAffect({ shown }: TrackedAudit, path: string): boolean {
  // Any code may hold a constant that cited lines read, or their last caller.
  if (!shown?.checked.verdicts.settled || languageOf(path)) return true;
  return [...shown.checked.verdicts.citations.values()].some(
    ({ place, location, now }) =>
      place.path === path || (now !== "unchecked" && location?.path !== place.path) || now === "changed",
  );
}

export class Workspace implements Home {
  readonly uris = new Uris();
  settings: Settings = { include: [], clones: [], lenses: {} };

  private discovered: Promise<unknown> = Promise.resolve();
  private readonly tracked = new Map<string, TrackedAudit>();
  private readonly open = new Map<string, TextDocument>();
  private readonly clones = new Clones();
  private readonly attached = new Set<Clone>();
  private readonly unreadable = new Map<string, Unreadable>();
  /** Audits whose files were deleted. An editor keeps such a text open, or takes a while to close it. */
  private readonly deleted = new Set<string>();
  private found = new Set<string>();
  /** Audits that no search by name would find, oldest first. One that a checkout removes may come back. */
  private remembered = new Set<string>();
  private readonly watchedOutside = new Set<string>();
  private isNamed = nameTest();

  constructor(private readonly events: WorkspaceEvents) {}

  get audits(): TrackedAudit[] {
    return [...this.tracked.values()];
  }

  /** The audits that cannot be read from the disk: why, by URI. A link is no loss while its target is checked. */
  get unreadableFiles(): Map<string, string> {
    const files = [...this.unreadable.values()].filter(
      (each) => each.kind !== "link" || !this.tracked.has(each.target),
    );
    return new Map(files.map(({ path, message }) => [this.tracked.get(path)?.uri ?? this.uris.uriOf(path), message]));
  }

  /** Once the audits on disk, and their clones, have been found. */
  async ready(): Promise<void> {
    await this.discovered;
    await Promise.all(this.audits.filter((audit) => !audit.clone).map((audit) => audit.repository()));
  }

  auditAt(uri: string | undefined): TrackedAudit | undefined {
    return this.tracked.get(this.uris.pathOf(uri ?? "") ?? "");
  }

  documentAt(uri: string): TextDocument | undefined {
    return this.open.get(this.uris.pathOf(uri) ?? "");
  }

  /** The audits of the repository that holds a source file, each with the file's path from that root. */
  auditsOver(uri: string): { audit: TrackedAudit; path: string }[] {
    const file = this.uris.pathOf(uri);
    if (!file || this.tracked.has(file)) return [];
    const over = this.audits.flatMap((audit) => {
      const path = audit.clone && pathWithin(audit.clone.root, file);
      return path ? { audit, path } : [];
    });
    // A clone inside another's folder is not a part of it.
    const shortest = Math.min(...over.map(({ path }) => path.length));
    return over.filter(({ path }) => path.length === shortest);
  }

  cloneWithRoot(root: string): Clone | undefined {
    return [...this.attached].find((clone) => clone.root === root);
  }

  cloneHolding(folder: string): Clone {
    return this.attach(this.clones.holding(folder));
  }

  async findClone(audit: Audit, path: string): Promise<Clone> {
    const folders = [...this.uris.folders, ...this.settings.clones];
    return this.attach(await this.clones.find(audit, path, folders, (clone) => this.attach(clone)));
  }

  publish(audit: TrackedAudit): void {
    this.events.published(audit);
  }

  private attach(clone: Clone): Clone {
    if (this.attached.has(clone)) return clone;
    this.attached.add(clone);
    for (const [file, document] of this.open) this.setBuffer(clone, file, document);

    let timer: NodeJS.Timeout | undefined;
    clone.watchGit(() => {
      clearTimeout(timer);
      timer = setTimeout(() => this.refresh([clone]), GIT_SETTLES_MILLISECONDS);
    });
    this.events.attached(clone);
    return clone;
  }

  /** Forgets all that is known of the disk. */
  refresh(clones = this.clones.all()): void {
    for (const clone of clones) clone.changedOnDisk();
    for (const audit of this.audits) {
      const { clone, path, shown } = audit;
      // A checkout in any clone may change which one an audit from elsewhere uses.
      if (clone && !clones.includes(clone) && shown?.checked.verdicts.pin && isOwnClone(clone, path)) continue;
      this.load(audit.path);
      audit.recheck(true);
    }
  }

  configure(folders: string[], settings: Partial<Settings> | undefined): void {
    this.uris.setFolders(folders);
    this.settings = {
      include: texts(settings?.include),
      clones: texts(settings?.clones),
      lenses: settings?.lenses ?? {},
    };
    this.isNamed = nameTest(this.settings.include);
    this.discover();
    for (const audit of this.audits) audit.recheck(true);
  }

  private isInWorkspace(file: string): boolean {
    return this.uris.folders.some((folder) => pathWithin(folder, file) !== undefined);
  }

  private setRemembered(paths: string[]): void {
    this.remembered = new Set(paths.slice(-MOST_REMEMBERED));
    for (const folder of [...this.remembered].map((path) => dirname(path))) {
      if (this.isInWorkspace(folder) || this.watchedOutside.has(folder)) continue;
      this.watchedOutside.add(folder);
      this.events.listedOutside(folder);
    }
    this.events.rememberedChanged([...this.remembered].map((path) => this.uris.uriOf(path)));
  }

  /** Lists what an earlier run remembered. */
  recall(uris: unknown): void {
    const paths = texts(uris).flatMap((uri) => this.uris.pathOf(uri) ?? []);
    if (paths.length === 0) return;
    this.setRemembered(paths);
    this.discover();
  }

  /** Keeps an audit listed while it is not open, whatever its name. */
  remember(path: string): void {
    if (this.remembered.has(path) || (this.isNamed(path) && this.isInWorkspace(path))) return;
    this.setRemembered([...this.remembered, path]);
  }

  /** False for an audit that is listed because of its name. An edit lists it again. */
  forget(path: string): boolean {
    if (this.found.has(path)) return false;
    this.setRemembered([...this.remembered].filter((each) => each !== path));
    // VS Code may keep a document open for minutes after its tab has closed.
    this.open.delete(path);
    this.load(path);
    this.examineOnDisk([path]);
    return true;
  }

  private isListed(path: string): boolean {
    return this.found.has(path) || this.remembered.has(path);
  }

  discover(): void {
    const found = Promise.all(this.uris.folders.map((folder) => auditsByName(folder, this.settings.include)));
    this.discovered = Promise.all([found, this.discovered]).then(([lists]) => {
      this.found = new Set(lists.flat().map(({ path }) => path));
      this.unreadable.clear();
      for (const each of lists.flat()) if (each.kind !== "audit") this.unreadable.set(each.path, each);
      for (const path of new Set([...this.tracked.keys(), ...this.found, ...this.remembered])) this.load(path);
      this.examineOnDisk([...this.tracked.keys(), ...this.remembered].filter((path) => !this.found.has(path)));
    });
  }

  /** Notes which of these files cannot be read. An editor may decode what the command line will refuse. */
  private examineOnDisk(paths: string[]): void {
    for (const path of paths) {
      const isWanted = formatOf(path) && (this.isListed(path) || this.tracked.has(path));
      const found = isWanted && examine(path, this.isNamed, realPath(path) !== path);
      if (found && found.kind !== "audit") this.unreadable.set(path, found);
      else this.unreadable.delete(path);
    }
    this.events.unreadableChanged();
  }

  private savedAudit(path: string): TextDocument | undefined {
    try {
      const isWanted = this.isListed(path) && probe(dirname(path), basename(path)).kind === "file";
      return isWanted ? documentFromDisk(this.uris.uriOf(path), readAuditFile(path)) : undefined;
    } catch {
      return undefined;
    }
  }

  /** Starts, updates or ends the tracking of one file. */
  private load(path: string): void {
    const format = formatOf(path);
    const known = this.tracked.get(path);
    const open = this.open.get(path);
    const document = format && !this.deleted.has(path) ? (open ?? this.savedAudit(path)) : undefined;
    const holdsAudit = format && document && isAudit(document.getText(), format);
    if (known && (!holdsAudit || known.uri !== document.uri)) this.events.removed(known.uri);
    if (!holdsAudit) {
      known?.close();
      this.tracked.delete(path);
    } else if (known) known.setDocument(document, open !== undefined);
    else this.tracked.set(path, new TrackedAudit(this, path, format, document, open !== undefined));
  }

  private setBuffer(clone: Clone, file: string, document: TextDocument | undefined): void {
    const path = pathWithin(clone.root, file);
    if (!path || !clone.working.setBuffer(path, this.tracked.has(file) ? undefined : document?.getText())) return;
    for (const audit of this.audits) if (audit.clone === clone && mayAffect(audit, path)) audit.recheck();
  }

  /** A document was opened, edited or, with no text, closed. */
  changedInEditor(uri: string, document: TextDocument | undefined): void {
    const file = this.uris.pathOf(uri);
    if (!file) return;
    const wasOpenAudit = this.tracked.get(file)?.isOpen;
    if (document) this.open.set(file, document);
    else this.open.delete(file);
    if (!document) this.deleted.delete(file);
    const before = this.tracked.get(file);
    this.load(file);
    if (!wasOpenAudit && this.tracked.get(file)?.isOpen) this.remember(file);
    if (!document || this.tracked.get(file) !== before) this.examineOnDisk([file]);
    for (const clone of this.attached) this.setBuffer(clone, file, document);
  }

  changedOnDisk(files: string[]): void {
    for (const file of files) if (this.isNamed(file) && this.isInWorkspace(file)) this.found.add(file);
    const known = new Set([...this.tracked.keys(), ...this.found, ...this.remembered, ...this.deleted]);
    const touched = [...known].filter((path) => files.some((file) => path.startsWith(file)));
    for (const path of touched) {
      const wasDeleted = this.deleted.delete(path);
      const isDeleted = this.open.has(path) && probe(dirname(path), basename(path)).kind === "missing";
      if (isDeleted) this.deleted.add(path);
      if (!this.open.has(path) || isDeleted !== wasDeleted) this.load(path);
    }
    this.examineOnDisk(touched);
    for (const clone of this.attached) {
      const paths = pathsChangedIn(clone.root, files);
      if (paths.length === 0) continue;
      clone.changedOnDisk(paths);
      for (const audit of this.audits) if (audit.clone === clone) audit.recheck();
    }
    if (files.some((file) => basename(file) === ".git")) for (const audit of this.audits) audit.recheck(true);
  }
}
