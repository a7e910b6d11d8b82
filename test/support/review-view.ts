// The review view, for tests that drive it through the browser.
export function reviewView(page) {
  const frame = page.frameLocator("iframe.webview").frameLocator("#active-frame");
  const title = frame.locator("h1");
  const self = {
    frame,
    title,
    at: (text, options = {}) => title.filter({ hasText: text }).waitFor(options),
    progress: (text) => frame.locator("#progress").filter({ hasText: text }).waitFor(),
    /** A verdict counts only once the claim has been painted. */
    painted: () => title.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 5)))),
    /** After a claim has changed in place, a verdict counts only once there was time to notice. */
    noticed: () => self.painted().then(() => page.waitForTimeout(700)),
    async press(key, next) {
      await self.painted();
      await page.keyboard.press(key);
      if (next) await self.at(next);
    },
  };
  return self;
}
