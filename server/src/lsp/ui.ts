// Asks and tells the user. Our own client has pickers and input boxes; any other editor gets what the protocol has.
import {
  type Connection,
  type Location,
  MessageType,
  ShowMessageNotification,
  ShowMessageRequest,
} from "vscode-languageserver";
import { URI } from "vscode-uri";
import { Refusal } from "../audit/refusal";
import { Input, type InputParams, Pick, type PickItem, type PickParams } from "./protocol";

export type Choice<T> = PickItem & { value: T };

type PickOptions = Omit<PickParams, "title" | "items">;

/** The user closed a prompt. The command ends with nothing to say. */
export class Cancelled extends Error {}

/** A notification makes a link of `[text](command:…)`, and messages quote the audit. */
function inert(text: string): string {
  return text.replaceAll("](", "]\u200B(");
}

export class Ui {
  constructor(
    private readonly connection: Connection,
    private readonly isRichClient: boolean,
    private readonly canShowDocuments: boolean,
  ) {}

  /** None if the user closes the list. */
  async offer<T>(title: string, choices: Choice<T>[], options: PickOptions = {}): Promise<T | undefined> {
    const items = choices.map(({ value: _, ...item }) => item);
    if (this.isRichClient)
      return choices[(await this.connection.sendRequest(Pick, { title, items, ...options })) ?? -1]?.value;
    const titles = items.map(({ label, description }) => (description ? `${label}: ${description}` : label));
    return choices[titles.indexOf((await this.ask(title, titles)) ?? "")]?.value;
  }

  async pick<T>(title: string, choices: Choice<T>[], options?: PickOptions): Promise<T> {
    const value = await this.offer(title, choices, options);
    if (value === undefined) throw new Cancelled();
    return value;
  }

  /** Does not ask where there is only one. */
  async choose<T>(title: string, choices: Choice<T>[]): Promise<T> {
    const [only] = choices;
    return only && choices.length === 1 ? only.value : this.pick(title, choices);
  }

  /** None if the user skips it, or the editor has no input box. */
  async optionalInput(params: InputParams): Promise<string | undefined> {
    if (!this.isRichClient) return undefined;
    return (await this.connection.sendRequest(Input, { ...params, prompt: inert(params.prompt) }))?.trim() ?? undefined;
  }

  async input(params: InputParams): Promise<string> {
    this.requireRichClient("an input box");
    const text = await this.optionalInput(params);
    if (!text) throw new Cancelled();
    return text;
  }

  requireRichClient(what: string): void {
    if (!this.isRichClient)
      throw new Refusal(
        `This needs ${what}, which only the VS Code extension has. Edit the audit by hand, or use the command line.`,
      );
  }

  async ask(message: string, answers: string[], type: MessageType = MessageType.Info): Promise<string | undefined> {
    const actions = answers.map((title) => ({ title }));
    return (await this.connection.sendRequest(ShowMessageRequest.type, { type, message: inert(message), actions }))
      ?.title;
  }

  tell(message: string, type: MessageType = MessageType.Info): void {
    void this.connection.sendNotification(ShowMessageNotification.type, { type, message: inert(message) });
  }

  async show({ uri, range }: Location): Promise<void> {
    if (this.canShowDocuments) await this.connection.window.showDocument({ uri, selection: range, takeFocus: true });
    else this.tell(`See ${URI.parse(uri).fsPath}:${range.start.line + 1}`);
  }
}
