// What a user does in the workbench, for tests that drive it through the browser.
export function workbench(page) {
  const input = page.locator(".quick-input-widget input[type=text]");
  const editor = page.locator(".editor-group-container.active .editor-instance").first();
  const quickOpen = async (text) => {
    await page.keyboard.press("F1");
    await input.fill(text);
  };
  const choice = (text) => page.locator(".quick-input-list .monaco-list-row", { hasText: text }).first();
  const self = {
    editor,
    choice,
    row: (text) => page.getByRole("treeitem").filter({ hasText: text }).first(),
    lens: (text) => editor.locator(".codelens-decoration a", { hasText: text }).first(),
    status: page.locator('[id="auditlens.auditlens.auditlens.score"], [id$="auditlens.score"]').first(),
    activeTab: page.locator(".editor-group-container.active .tab.active"),
    selection: page.locator('[id="status.editor.selection"]'),
    async command(title) {
      await quickOpen(`>${title}`);
      await choice(title).click();
    },
    async openFile(name) {
      await quickOpen(name);
      await choice(name.split("/").at(-1)).click();
      await self.activeTab.filter({ hasText: name.split("/").at(-1) }).waitFor();
    },
    async goTo(line, column = 1) {
      await quickOpen(`:${line}:${column}`);
      await choice(/Go to line|Press 'Enter'/).waitFor();
      await page.keyboard.press("Enter");
      await self.selection.filter({ hasText: `Ln ${line},` }).waitFor();
    },
    async selectLines(first, last) {
      await self.goTo(first);
      for (let line = first; line <= last; line++) await page.keyboard.press("Shift+ArrowDown");
    },
    async controlClick(locator) {
      const { x, y } = await locator.boundingBox();
      await page.keyboard.down("Control");
      await page.mouse.move(x + 12, y + 8, { steps: 3 });
      await editor.locator(".detected-link-active, .goto-definition-link").first().waitFor();
      await page.mouse.click(x + 12, y + 8);
      await page.keyboard.up("Control");
    },
    async pick(text) {
      await choice(text).click();
    },
    async answer(prompt, text = undefined) {
      await page.locator(".quick-input-message", { hasText: prompt }).waitFor();
      if (text !== undefined) await input.fill(text);
      await page.keyboard.press("Enter");
    },
    async showSidebar() {
      await page.locator('.activitybar a[aria-label^="Audit Lens"]').locator("..").click();
    },
  };
  return self;
}
