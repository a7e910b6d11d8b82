// The few settings of the repository and the user that say what is on disk, where a remote is, or who the user is. They are only read.
import { homedir } from "node:os";
import { join } from "node:path";
import { readSmall } from "./location";
import { configuredPath } from "./paths";

export const WANTED_SETTINGS = String.raw`^(user\.name|remote\..*\.url|url\..*\.insteadof|core\.(excludesfile|attributesfile|ignorecase))$`;

export class GitConfig {
  private readonly settings: [key: string, value: string][];

  /** `listing` is what `git config -z --get-regexp` prints. */
  constructor(
    listing: string,
    private readonly root: string,
    private readonly commonDir: string,
  ) {
    this.settings = listing.split("\0").map((record) => {
      const [key = "", ...value] = record.split("\n");
      return [key, value.length > 0 ? value.join("\n") : "true"];
    });
  }

  private last(key: string): string | undefined {
    return this.settings.findLast(([each]) => each === key)?.[1];
  }

  /** For each `section.NAME.key`, the name and the value. */
  named(section: string, key: string): { name: string; value: string }[] {
    return this.settings
      .filter(([each]) => each.startsWith(`${section}.`) && each.endsWith(`.${key}`))
      .map(([each, value]) => ({ name: each.slice(section.length + 1, -key.length - 1), value }));
  }

  get userName(): string | undefined {
    return this.last("user.name")?.trim() || undefined;
  }

  get ignoresCase(): boolean {
    return /^(true|yes|on|1)$/i.test(this.last("core.ignorecase") ?? "");
  }

  private usersFile(key: string, defaultName: string): string {
    const value = this.last(key);
    const configHome = process.env.XDG_CONFIG_HOME || join(homedir(), ".config");
    return readSmall(
      value === undefined ? join(configHome, "git", defaultName) : configuredPath(value, this.root, homedir()),
    );
  }

  /** The ignore rules that no commit holds, weakest first. */
  get localExcludes(): string {
    return `${this.usersFile("core.excludesfile", "ignore")}\n${readSmall(join(this.commonDir, "info", "exclude"))}`;
  }

  /** The attributes that no commit holds. The user's are weaker than any `.gitattributes`, and the clone's stronger. */
  get localAttributes(): { user: string; clone: string } {
    return {
      user: this.usersFile("core.attributesfile", "attributes"),
      clone: readSmall(join(this.commonDir, "info", "attributes")),
    };
  }
}
