import type { CellsInput } from '../api/zones.js';
import { checkOptions, refuseFields } from '../check.js';
import { type PackedGeoSOT, packGeoSOT64 } from '../codes/geosot.js';
import { CodeSource } from '../codes/lists.js';
import { toRgba } from '../color.js';
import { GridError, shown, tooMany } from '../error.js';
import type { Work } from '../formats/work.js';
import { CODES_IN_CHUNK, MOST_LISTED_CELLS } from '../generated/core.js';
import type { Native, NativeTask, NativeVolume } from '../runtime/native.js';
import { copied, mapped } from '../runtime/steps.js';
import { finishTask } from '../runtime/task.js';
import { type Coloring, coloringOf, paintCells } from './coloring.js';
import { type NativeSurfaces, REFERENCES } from './heights.js';
import { limitsOf, withChanges } from './limits.js';
import { DEFAULT_COLOR } from './prism-packer.js';
import { snapshotOf } from './snapshot.js';
import type { Draft, BuildContext, ZoneChanges } from './draft.js';
import { scheduleOf } from './time.js';

const SHAPE_FIELDS = ['codes', 'geosot', 'lower', 'upper', 'reference'];

const COLOR_FIELDS = ['color', 'colors', 'values', 'domain', 'ramp', 'aggregate'];
/** With the last two, a copy of its `Zone` will do. */
const FIELDS = [...SHAPE_FIELDS, ...COLOR_FIELDS, 'id', 'name', 'active', 'properties', 'role', 'visible'];

/** A `CellTreeBuilder` of src/cells/cell_tree_builder.h. */
interface NativeCellList extends NativeTask {
  add(codes: CodeSource, firstIndex: number): void;
  /** Returns how many it has taken. */
  addGeoSOT(cells: PackedGeoSOT, firstIndex: number): number;
  hasHeight(): boolean;
  volume(): NativeVolume;
  extruded(surfaces: NativeSurfaces, ...limitsAndCeiling: number[]): NativeVolume;
}

function countOf({ codes, geosot }: CellsInput): number {
  return (codes ?? geosot!.codes).length;
}

/** Returns how many it has added. */
function addSome(list: NativeCellList, { codes, geosot }: CellsInput, first: number): number {
  const end = first + CODES_IN_CHUNK;
  if (codes) {
    list.add(new CodeSource(codes.slice(first, end), first), first);
    return CODES_IN_CHUNK;
  }
  const some = {
    codes: geosot!.codes.subarray(first, end),
    heights: geosot!.heights?.subarray(first, end),
    levels: geosot!.levels.subarray(first, end),
  };
  return list.addGeoSOT(packGeoSOT64(some), first);
}

async function volumeOf(input: CellsInput, context: BuildContext): Promise<NativeVolume> {
  const { native, heights, pacer, onProgress } = context;
  const list = (native as Native & { cellList(): NativeCellList }).cellList();
  try {
    for (let first = 0; first < countOf(input); first += addSome(list, input, first)) {
      onProgress?.(first / countOf(input) / 4);
      await pacer.yieldIfDue();
    }
    await finishTask(list, { pacer, onProgress: (share) => onProgress?.((1 + share) / 4) });
    if (list.hasHeight()) {
      refuseFields(input, ['lower', 'upper'], 'a set of 3D codes');
      onProgress?.(1);
      return list.volume();
    }
    const limits = limitsOf(input).flatMap(({ height, reference }) => [height, REFERENCES[reference]]);
    const volume = list.extruded(heights.native, ...limits, heights.ceiling);
    try {
      await heights.fetchUnder(volume, { pacer, onProgress: (share) => onProgress?.((1 + share) / 2) });
      return volume;
    } catch (error) {
      volume.delete();
      throw error;
    }
  } finally {
    list.delete();
  }
}

/** The latest way of naming or colouring the cells takes over from the others. */
function revised(input: CellsInput, changes: ZoneChanges): CellsInput {
  refuseFields(changes, ['geometry', 'radius', 'positions', 'times', 'route'], 'a set of cells');
  const dropsColors = changes.color != null || changes.values != null;
  const kept = {
    ...input,
    ...(changes.codes != null && { geosot: undefined }),
    ...(changes.geosot != null && { codes: undefined }),
    ...(dropsColors && { colors: undefined }),
    ...(changes.color != null && { values: undefined }),
  };
  return withChanges<CellsInput>(kept, changes);
}

/** A zone that is a list of cells. With the `present` volume, which it deletes, the draft keeps that shape. */
export async function draftCells(given: CellsInput, context: BuildContext, present?: NativeVolume): Promise<Draft> {
  let volume: NativeVolume | undefined;
  try {
    checkOptions(given, FIELDS, 'A set of cells');
    const role: unknown = Reflect.get(given, 'role') ?? 'keep-out';
    if (role !== 'keep-out') {
      const details = { problem: 'bad-value', name: 'role', value: role };
      throw new GridError('invalid-option', 'A set of cells is always keep-out.', details);
    }
    const plain = toRgba(given.color ?? DEFAULT_COLOR);
    const schedule = scheduleOf(given.active);
    const input = await context.pacer.run(copyOf(given, !present));
    const { values, colors } = input;
    if (!present) volume = await volumeOf(input, context);
    const { painter, aggregates } = values || colors ? await paintCells((present ?? volume)!, input, context) : {};
    return {
      fields: Object.fromEntries(Object.entries(input).filter(([, value]) => value !== undefined)),
      volume,
      schedule,
      palette: painter ? (batch) => painter.paint(batch) : plain,
      release: () => painter?.delete(),
      recipe: {
        valueAt: (index) => values && (index < values.length ? values[index] : aggregates![index - values.length]),
        revise: async (changes, tools, presentVolume) => {
          const [next, isReshaped] = [revised(input, changes), SHAPE_FIELDS.some((field) => field in changes)];
          return draftCells(next, tools, isReshaped ? undefined : presentVolume());
        },
      },
    };
  } catch (error) {
    volume?.delete();
    throw error;
  } finally {
    present?.delete();
  }
}

function* listOf({ codes, geosot }: CellsInput): Work<Pick<CellsInput, 'codes' | 'geosot'>> {
  if (codes != null && geosot != null) {
    const details = { problem: 'disagreement', name: 'codes', value: codes, other: { name: 'geosot', value: geosot } };
    throw new GridError('invalid-option', 'Give codes or geosot, and not both.', details);
  }
  const count = geosot != null ? packGeoSOT64(geosot).levels.length : Array.isArray(codes) ? codes.length : 0;
  if (count === 0) {
    const [name, given] = geosot != null ? ['geosot', 'empty'] : ['codes', shown(codes)];
    const details = { problem: 'too-few', name, count, least: 1 };
    throw new GridError('invalid-code', `${name} is ${given}, and must be a list of one code or more.`, details);
  }
  if (count > MOST_LISTED_CELLS) throw tooMany('codes', count, MOST_LISTED_CELLS);
  if (geosot == null) return { codes: yield* mapped(codes!, (code) => code) };
  const heights = geosot.heights && { heights: yield* copied(geosot.heights) };
  return { geosot: { codes: yield* copied(geosot.codes), levels: yield* copied(geosot.levels), ...heights } };
}

/** With lists that are checked, and safe from the caller's later changes. */
function* copyOf(given: CellsInput, hasNewCells: boolean): Work<CellsInput & Coloring> {
  const input = hasNewCells ? { ...snapshotOf(given), ...(yield* listOf(given)) } : given;
  return { ...input, ...(yield* coloringOf(input, countOf(input))) };
}
