import { expect, test } from "vitest";
import { Attention } from "../../client/src/review/attention";
import { actionOf } from "../../client/src/review/keys";
import { shell } from "../../client/src/review/shell";
import { SourceText } from "../../server/src/evidence/source-text";
import { Highlighter } from "../../server/src/report/highlight";
import { html, prose, webLink } from "../../server/src/report/html/markup";

test("a key counts only if it went down after the claim was painted, and is not held", () => {
  const paints = [];
  const attention = new Attention((callback) => paints.push(callback));
  attention.show();
  expect(attention.allows({ timeStamp: 5 })).toBe(false);
  paints[0](10);
  expect(attention.allows({ timeStamp: 9 })).toBe(false);
  expect(attention.allows({ timeStamp: 11, repeat: true })).toBe(false);
  expect(attention.allows({ timeStamp: 11 })).toBe(true);

  attention.show();
  attention.show();
  paints[1](20);
  expect(attention.allows({ timeStamp: 21 })).toBe(false);

  attention.show("changed");
  paints[3](1000);
  expect([1100, 2000].map((timeStamp) => attention.allows({ timeStamp }))).toEqual([false, true]);
});

test.each([
  [{ key: "C", code: "KeyC", shiftKey: false }, "confirm"],
  [{ key: "с", code: "KeyC", shiftKey: false }, "confirm"],
  [{ key: "j", code: "KeyC", shiftKey: false }, "next"],
  [{ key: "x", code: "KeyX", shiftKey: false }, undefined],
  [{ key: "X", code: "KeyX", shiftKey: true }, "remove"],
  [{ key: "ArrowRight", code: "ArrowRight", shiftKey: true }, undefined],
])("%j means %s", (press, action) => {
  expect(actionOf(press)).toBe(action);
});

test("the view allows only its own script and style, by a nonce that is new each time", () => {
  const page = shell("review.js");
  const [, nonce] = /<script nonce="([^"]{20,})" src="review.js">/.exec(page);
  expect(page).toContain(`content="default-src 'none'; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}';`);
  expect(shell("review.js")).not.toContain(nonce);
});

test("text is escaped in elements and attributes, and only the web is linked", () => {
  const text = `"'><&\u202E`;
  const escaped = "&#34;&#39;&#62;&#60;&#38;⟨U+202E⟩";
  expect(html`<p title="${text}">${[text]}</p>`.source).toBe(`<p title="${escaped}">${escaped}</p>`);
  expect(prose("`<i>` **a** [b](command:c)").source).toBe("<code>&#60;i&#62;</code> **a** [b](command:c)");
  expect(webLink("command:quit", "a").source).toBe("a");
});

test("highlighting keeps the text, and knows of a string that began above the lines", async () => {
  const highlighter = await Highlighter.load();
  const file = new SourceText(`x = """\nif a &amp; <b>:\n"""\nif y: ${"z".repeat(600)}\n`);
  const lines = highlighter.lines("a.py", file, { start: 2, end: 4 });
  expect(lines.map((tokens) => tokens.map(({ text }) => text).join(""))).toEqual(file.lines.slice(1));
  expect(lines[0].map(({ scope }) => scope)).toEqual(["string"]);
});
