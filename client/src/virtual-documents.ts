import { type Disposable, workspace } from "vscode";
import { GetContent, SCHEME } from "../../server/src/lsp/protocol";
import type { Server } from "./server";

export function registerVirtualDocuments(server: Server): Disposable {
  return workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: async (uri) => (await server.client()).sendRequest(GetContent, { uri: uri.toString() }),
  });
}
