import type { Disposable, ExtensionContext } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import type { Audits } from "./audits";

/** The language server. Neither it nor the library that talks to it is loaded until something needs them. */
export class Server {
  private started: Promise<LanguageClient> | undefined;

  private readonly listeners: ((client: LanguageClient) => Disposable)[] = [];

  constructor(
    private readonly context: ExtensionContext,
    private readonly audits: Audits,
  ) {}

  get isStarted(): boolean {
    return this.started !== undefined;
  }

  /** Adds a handler of the server's requests, without starting it. For use during activation. */
  onClient(listen: (client: LanguageClient) => Disposable): void {
    this.listeners.push(listen);
  }

  async client(): Promise<LanguageClient> {
    this.started ??= import("./language-client").then(({ createClient }) => {
      const client = createClient(this.context, this.audits);
      this.context.subscriptions.push(...this.listeners.map((listen) => listen(client)));
      return client;
    });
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
