import type { ExtensionContext } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import type { Audits } from "./audits";

/** The language server. Neither it nor the library that talks to it is loaded until something needs them. */
export class Server {
  private started: Promise<LanguageClient> | undefined;

  constructor(
    private readonly context: ExtensionContext,
    private readonly audits: Audits,
  ) {}

  get isStarted(): boolean {
    return this.started !== undefined;
  }

  async client(): Promise<LanguageClient> {
    this.started ??= import("./language-client").then(({ createClient }) => createClient(this.context, this.audits));
    const client = await this.started;
    // This also revives a server that crashed too often to be restarted by itself.
    await client.start();
    return client;
  }

  async stop(): Promise<void> {
    const client = await this.started;
    if (client?.isRunning()) await client.stop();
  }
}
