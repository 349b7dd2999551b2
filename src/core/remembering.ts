/** How many results each function keeps. */
const MOST_RESULTS = 32;

/** A pure function that keeps its latest results. `keyOf` must spell out all that a result depends on. */
export function remembering<Args extends unknown[], Result>(
  compute: (...args: Args) => Result,
  keyOf: (...args: Args) => string,
): (...args: Args) => Result {
  const results = new Map<string, Result>();
  return (...args) => {
    const key = keyOf(...args);
    const result = results.has(key) ? (results.get(key) as Result) : compute(...args);
    // A Map keeps the order of insertion, so its first key is the one that has gone unused for longest.
    results.delete(key);
    results.set(key, result);
    const [stalest = key] = results.keys();
    if (results.size > MOST_RESULTS) results.delete(stalest);
    return result;
  };
}
