import type { Airspace } from '../airspace.js';
import type { CodesOptions, Level } from '../api/cells.js';
import { checkedLevel, checkOptions, containmentOf } from '../check.js';
import { Pacer } from '../pacer.js';

export async function* codesOf(
  airspace: Airspace,
  id: string,
  level: Level,
  options: CodesOptions,
): AsyncIterable<string[]> {
  checkOptions(options);
  const pacer = new Pacer(airspace, options.signal);
  const stream = airspace.engine.native.codeStream(
    airspace.native,
    airspace.store.byId(id).handle,
    checkedLevel(level),
    containmentOf(options.containment),
    Boolean(options.compact),
  );
  const release = airspace.own(() => stream.delete());
  const decoder = new TextDecoder();
  try {
    for (let bytes; (bytes = stream.next()); await pacer.breathe()) {
      // A decoder does not read shared memory, hence the copy. It drops the last line break.
      if (bytes.length > 0) yield decoder.decode(bytes.slice(0, -1)).split('\n');
    }
  } finally {
    release();
  }
}
