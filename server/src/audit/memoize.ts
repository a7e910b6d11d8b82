/** Remembers a result for as long as its argument lives. */
export function memoize<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const results = new WeakMap<Key, Value>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as Value;
  };
}

/**
 * Results that depend on a pair of objects. They are kept while both objects live, and only for the pair's latest
 * version. A promise that rejects is forgotten, so the next caller tries again.
 */
export class VersionedCache<First extends object, Second extends object, Value> {
  private readonly pairs = new WeakMap<First, WeakMap<Second, { version: string; values: Map<string, Value> }>>();

  /** Leave out `version` where the objects never change, and `key` where a pair has one result. */
  get(
    { first, second, version = "", key = "" }: { first: First; second: Second; version?: string; key?: string },
    compute: () => Value,
  ): Value {
    const bySecond = cached(this.pairs, first, () => new WeakMap());
    let latest = bySecond.get(second);
    if (latest?.version !== version) {
      latest = { version, values: new Map() };
      bySecond.set(second, latest);
    }
    const { values } = latest;
    if (values.has(key)) return values.get(key) as Value;
    const value = compute();
    values.set(key, value);
    if (value instanceof Promise) value.catch(() => values.delete(key));
    return value;
  }
}

/** The value under a key, made on first use. */
export function cached<Key, Value>(
  cache: { get(key: Key): Value | undefined; set(key: Key, value: NoInfer<Value>): unknown },
  key: Key,
  make: () => NoInfer<Value>,
): Value {
  const known = cache.get(key);
  if (known !== undefined) return known;
  const value = make();
  cache.set(key, value);
  return value;
}
