// The review view's document. Its regions are filled with what the server renders.
import { randomBytes } from "node:crypto";
import { styles } from "../../../styles/data";
import { KEYS } from "./keys";

export function shell(script: string): string {
  const nonce = randomBytes(18).toString("base64");
  const policy = `default-src 'none'; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'`;
  const legend = KEYS.map(({ label, meaning }) => `<div><dt><kbd>${label}</kbd></dt><dd>${meaning}</dd></div>`).join(
    "",
  );
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>Review</title>
<style nonce="${nonce}">${styles.claim}${styles.view}</style>
</head>
<body>
<header id="overview"></header>
<main id="page" tabindex="-1"><p class="end">Checking the evidence…</p></main>
<footer>
  <section id="legend" aria-label="Keys" hidden><dl>${legend}</dl></section>
  <div id="refusals" role="alert"></div>
  <div id="notice" role="alert"></div>
  <section id="dispute" aria-label="Dispute" hidden>
    <label for="comment">What is wrong with this claim?</label>
    <textarea id="comment" rows="2"></textarea>
    <div class="buttons">
      <button class="primary" data-do="sendDispute">Dispute <kbd>Enter</kbd></button>
      <button data-do="cancel">Cancel <kbd>Esc</kbd></button>
    </div>
  </section>
  <div id="actions" role="group" aria-label="Actions"></div>
</footer>
<div id="announcer" class="unseen" role="status"></div>
<script nonce="${nonce}" src="${script}"></script>
</body>
</html>`;
}
