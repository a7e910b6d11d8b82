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
import { type Answer, Copy, Input, type InputParams, Pick, type PickItem, type PickParams } from "./protocol";

export type Choice<T> = PickItem & { value: T };

type PickOptions = Omit<PickParams, "title" | "items">;

/** The user cancelled the command. The command ends with nothing to say. */
export class Cancelled extends Error {}

/** A notification or prompt makes a link of `[text](command:…)`, and both quote the audit. */
function inert(text: string): string {
  return text.replaceAll("](", "]\u200B(");
}

function given<T extends string | number>(answer: Answer<T>): T | undefined {
  if (answer !== null && typeof answer === "object") throw new Cancelled();
  return answer ?? undefined;
}

export class Ui {
  constructor(
    private readonly connection: Connection,
    private readonly isRichClient: boolean,
    private readonly canShowDocuments: boolean,
  ) {}

  private async list<T>(title: string, choices: Choice<T>[], options: PickOptions): Promise<T | undefined> {
    const items = choices.map(({ value: _, ...item }) => item);
    const footer = options.footer && { ...options.footer, text: inert(options.footer.text ?? "") };
    if (this.isRichClient)
      return choices[given(await this.connection.sendRequest(Pick, { title, items, ...options, footer })) ?? -1]?.value;
    const titles = items.map(({ label, description }) => (description ? `${label}: ${description}` : label));
    return choices[titles.indexOf((await this.ask(title, titles)) ?? "")]?.value;
  }

  /** None if the user skips it. */
  offer<T>(title: string, choices: Choice<T>[], options?: PickOptions): Promise<T | undefined> {
    return this.list(title, choices, { ...options, isOptional: true });
  }

  async pick<T>(title: string, choices: Choice<T>[], options: PickOptions = {}): Promise<T> {
    const value = await this.list(title, choices, options);
    if (value === undefined) throw new Cancelled();
    return value;
  }

  /** Does not ask where there is only one. */
  async choose<T>(title: string, choices: Choice<T>[]): Promise<T> {
    const [only] = choices;
    return only && choices.length === 1 ? only.value : this.pick(title, choices);
  }

  private async typed(params: InputParams): Promise<string | undefined> {
    return given(await this.connection.sendRequest(Input, { ...params, prompt: inert(params.prompt) }));
  }

  /** None if the user skips it or leaves it empty, or the editor has no input box. */
  async optionalInput(params: Omit<InputParams, "ifEmpty">): Promise<string | undefined> {
    return (this.isRichClient && (await this.typed(params))?.trim()) || undefined;
  }

  /** Asks until there is an answer, which it gives as typed. */
  async input(params: InputParams & { ifEmpty: string }): Promise<string> {
    this.requireRichClient("an input box");
    for (let { prompt } = params; ; prompt = params.ifEmpty) {
      const text = await this.typed({ ...params, prompt });
      if (text === undefined) throw new Cancelled();
      if (text.trim()) return text;
    }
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

  async copy(text: string): Promise<void> {
    await this.connection.sendRequest(Copy, { text });
  }

  async browse(url: string): Promise<void> {
    if (this.canShowDocuments) await this.connection.window.showDocument({ uri: url, external: true });
    else this.tell(url);
  }

  async show({ uri, range }: Location): Promise<void> {
    if (this.canShowDocuments) await this.connection.window.showDocument({ uri, selection: range, takeFocus: true });
    else this.tell(`See ${URI.parse(uri).fsPath}:${range.start.line + 1}`);
  }
}
