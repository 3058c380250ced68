// The module system of the global script, which scripts/lib/global-script.mjs wraps round the bundle's chunks.
// A part is a script beside the main one, fetched in the same way as it was: `import()` would need CORS.

type Chunk = (
  module: { exports: unknown },
  require: (id: string) => unknown,
  importPart: (name: string, id: string) => Promise<unknown>,
) => void;
type Chunks = Record<string, Chunk>;

const ours = globalThis.document?.currentScript as HTMLScriptElement | null | undefined;
const chunks: Chunks = {};
const modules: Record<string, { exports: unknown }> = {};
const fetching: Record<string, Promise<unknown> | undefined> = {};

function evaluate(id: string): unknown {
  if (!modules[id]) chunks[id]((modules[id] = { exports: {} }), evaluate, importPart);
  return modules[id].exports;
}

function fetchPart(name: string, id: string): Promise<Chunks> {
  return new Promise((resolve, reject) => {
    if (!ours?.src) throw new Error('beidou-grid.global.js needs a <script src>. Elsewhere, import index.js.');
    const script: HTMLScriptElement & { chunks?: Chunks } = document.createElement('script');
    script.src = new URL(`beidou-grid.${name}.js`, ours.src).href;
    script.crossOrigin = ours.crossOrigin;
    script.nonce = ours.nonce;
    script.onload = script.onerror = () => {
      script.remove();
      // A chunk's id is a hash, so a part left over from another version is refused too.
      if (script.chunks?.[id]) resolve(script.chunks);
      else reject(new Error(script.src));
    };
    document.head.append(script);
  });
}

async function importPart(name: string, id: string): Promise<unknown> {
  if (chunks[id]) return evaluate(id);
  return (fetching[id] ??= fetchPart(name, id)
    .then((fetched) => run(id, fetched))
    .finally(() => delete fetching[id]));
}

/** Gives the exports of chunk `id`. No chunk runs twice, so all parts see the same classes. */
export function run(id: string, more: Chunks): unknown {
  Object.assign(chunks, more);
  return evaluate(id);
}
