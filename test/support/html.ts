/** What a reader sees of the renderer's HTML, on one line. */
export function textOf(html) {
  return html
    .replace(/<style>.*?<\/style>|<[^>]*>|\n/gs, "")
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(Number(code)));
}
