// The visitor's file and drawn zones stay in their browser, as the GeoJSON that `export` writes and `load` reads.
import type { Airspace, Grid, Ground } from 'beidou-grid-wasm';
import { showNotice } from './notice.js';
import { text } from './text/index.js';
import { isDrawn, type Source } from './workspace.js';

type FileFacts = Pick<Source, 'fileName' | 'ground' | 'terrain' | 'skipped'>;
type Key = 'file' | 'file-facts' | 'drawn';

/** What the browser will not keep lasts at least until the page is closed. */
const session = new Map<Key, Blob>();
let writing: Promise<unknown> = Promise.resolve();

const cache = () => caches.open('beidou-grid-demo');

async function read(key: Key): Promise<Blob | undefined> {
  await writing;
  try {
    return session.get(key) ?? (await (await (await cache()).match(key))?.blob());
  } catch {
    // Storage is turned off, or the page is not on HTTPS.
    return undefined;
  }
}

/** Writes end in the order of their calls. */
function write(key: Key, content: Promise<Blob> | Blob): void {
  writing = Promise.all([content, writing])
    .then(async ([blob]) => {
      session.set(key, blob);
      await (await cache()).put(key, new Response(blob));
    })
    .catch(() => showNotice(text().notKept));
}

export const written = (): Promise<unknown> => writing;

export async function keptFile(): Promise<{ facts: FileFacts; content: Blob } | undefined> {
  const [facts, content] = [await read('file-facts'), await read('file')];
  return facts && content && { facts: JSON.parse(await facts.text()) as FileFacts, content };
}

/** A new airspace, with what `load` puts in it and then the zones that the visitor has drawn. */
export async function withDrawing(
  grid: Grid,
  ground: Ground | undefined,
  load: (airspace: Airspace) => Promise<unknown>,
): Promise<Airspace> {
  const airspace = grid.createAirspace({ ground });
  try {
    await load(airspace);
    const drawing = await read('drawn');
    if (drawing) await airspace.load(drawing);
    return airspace;
  } catch (error) {
    airspace.destroy();
    throw error;
  }
}

export function keepFile({ airspace, fileName, ground, terrain, skipped }: Source): void {
  write('file', airspace.export('geojson', { filter: ({ group }) => group === 'file' }));
  write('file-facts', new Blob([JSON.stringify({ fileName, ground, terrain, skipped })]));
}

export function keepDrawing({ airspace }: Source): void {
  write('drawn', airspace.export('geojson', { filter: isDrawn }));
}
