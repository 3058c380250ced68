import type { CellsInput } from '../api/zones.js';
import { joinCodes, refuseFields } from '../check.js';
import { toRgba } from '../color.js';
import type { NativeVolume } from '../runtime/native.js';
import { GridError, shown } from '../error.js';
import { coloringOf } from './coloring.js';
import { limitsOf, withChanges } from './limits.js';
import { DEFAULT_COLOR, prismOver } from './prism.js';
import { snapshotOf } from './snapshot.js';
import type { Draft, BuildContext, ZoneChanges } from './store.js';
import { scheduleOf } from './time.js';

const MOST_CODES = 5_000_000;
const CODES_AT_A_TIME = 8192;

const SHAPE_FIELDS = ['codes', 'lower', 'upper', 'reference'];

async function volumeOf(input: CellsInput, context: BuildContext): Promise<NativeVolume> {
  const { codes } = input;
  const { native, pacer, onProgress } = context;
  const list = native.cellList();
  try {
    for (let first = 0; first < codes.length; first += CODES_AT_A_TIME) {
      list.add(joinCodes(codes.slice(first, first + CODES_AT_A_TIME)), first);
      onProgress?.(first / codes.length / 2);
      await pacer.yieldIfDue();
    }
    while (!list.advance()) await pacer.yieldIfDue();
    if (list.hasHeight()) {
      refuseFields(input, ['lower', 'upper'], 'a set of 3D codes');
      onProgress?.(1);
      return list.volume();
    }
    const limits = limitsOf(input);
    const footprint = list.footprint();
    try {
      return await prismOver(footprint, limits, { ...context, onProgress: (share) => onProgress?.((1 + share) / 2) });
    } finally {
      footprint.delete();
    }
  } finally {
    list.delete();
  }
}

/** The latest way of colouring takes over from the others. */
function revised(input: CellsInput, changes: ZoneChanges): CellsInput {
  refuseFields(changes, ['geometry', 'radius', 'positions', 'times', 'route'], 'a set of cells');
  const dropsColors = changes.color != null || changes.values != null;
  const kept = {
    ...input,
    ...(dropsColors && { colors: undefined }),
    ...(changes.color != null && { values: undefined }),
  };
  return withChanges<CellsInput>(kept, changes);
}

async function draftOf(given: CellsInput, context: BuildContext): Promise<Draft> {
  const { name, color, active, properties, lower, upper, reference } = given;
  const plain = toRgba(color ?? DEFAULT_COLOR);
  const schedule = scheduleOf(active);
  const coloring = await coloringOf(given, context.pacer);
  const values = coloring?.values.length ? coloring.values : undefined;
  const input = { ...given, values, colors: given.colors?.slice() };
  let peaks: Uint32Array;
  return {
    fields: { name, color, active, properties, lower, upper, reference },
    schedule,
    palette: coloring
      ? (batch, airspace, handle) => {
          peaks = context.native.paintCells(batch, airspace, handle, coloring.values, coloring.colors, coloring.domain);
        }
      : plain,
    recipe: {
      valueAt: (mark) => values?.[mark < values.length ? mark : peaks[mark - values.length]],
      revise: async (changes, tools) =>
        (SHAPE_FIELDS.some((field) => field in changes) ? draftCells : draftOf)(revised(input, changes), tools),
    },
  };
}

/** A zone that is a list of cells, each with a colour or a value of its own. */
export async function draftCells(given: CellsInput, context: BuildContext): Promise<Draft> {
  if (!Array.isArray(given.codes) || given.codes.length === 0) {
    throw new GridError('invalid-code', `codes is ${shown(given.codes)}, and must be a list of one code or more.`);
  }
  if (given.codes.length > MOST_CODES) {
    throw new GridError('too-large', `There are ${given.codes.length} codes. The limit is ${MOST_CODES}.`);
  }
  const input = { ...snapshotOf(given), codes: given.codes.slice() };
  const draft = await draftOf(input, context);
  return { ...draft, volume: await volumeOf(input, context) };
}
