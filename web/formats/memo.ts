const MOST_ENTRIES = 4096;
const LONGEST_KEY = 64;

/** Files say the same few words again and again, so each is read once. */
export function memoized<T>(read: (text: string) => T): (text: string) => T {
  const results = new Map<string, T>();
  return (text) => {
    if (text.length > LONGEST_KEY) return read(text);
    let result = results.get(text);
    if (result !== undefined || results.has(text)) return result as T;
    if (results.size === MOST_ENTRIES) results.clear();
    results.set(text, (result = read(text)));
    return result;
  };
}
