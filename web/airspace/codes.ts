import type { AirspaceContext } from './context.js';
import type { CodesOptions, Level } from '../api/cells.js';
import { checkedLevel, checkOptions, containmentOf, splitCodes } from '../check.js';
import { Pacer } from '../runtime/pacer.js';

export async function* codesOf(
  airspace: AirspaceContext,
  id: string,
  level: Level,
  options: CodesOptions,
): AsyncIterable<string[]> {
  checkOptions(options, ['containment', 'compact', 'signal']);
  const pacer = new Pacer(airspace, options.signal);
  const linking = airspace.engine.link('computing');
  if (linking) await pacer.wait(linking);
  const stream = airspace.engine.native.codeStream(
    airspace.native,
    airspace.store.byId(id).handle,
    checkedLevel(level),
    containmentOf(options.containment),
    Boolean(options.compact),
  );
  const release = airspace.own(() => stream.delete());
  try {
    for (let isDone = false; !isDone; await pacer.yieldIfDue()) {
      isDone = stream.advanceFor(0);
      // A decoder does not read shared memory, hence the copy.
      const codes = splitCodes(stream.take().slice());
      await airspace.heights.fetcher.fetch(pacer);
      if (codes.length > 0) yield codes;
    }
  } finally {
    release();
  }
}
