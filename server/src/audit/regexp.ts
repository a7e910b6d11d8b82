/** One of these patterns, as a group that captures nothing. */
export function anyOf(...patterns: string[]): string {
  return `(?:${patterns.join("|")})`;
}
