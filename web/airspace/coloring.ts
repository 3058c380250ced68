import type { CellsInput } from '../api/zones.js';
import { type Rgba, toRgba } from '../color.js';
import { badValue, GridError, shown } from '../error.js';
import type { Work } from '../formats/work.js';
import { Aggregate } from '../generated/core.js';
import type { Native, NativeBatch, NativeTask, NativeVolume } from '../runtime/native.js';
import { inRanges, inSteps, mapped } from '../runtime/steps.js';
import { finishTask } from '../runtime/task.js';
import type { BuildContext } from './draft.js';

/** After viridis: it only ever gets lighter, so it reads with any kind of colour blindness. */
const DEFAULT_RAMP = ['#440154', '#3b528b', '#21918c', '#5ec962', '#fde725'];

const AGGREGATES = new Map(Object.entries({ max: Aggregate.Max, mean: Aggregate.Mean, sum: Aggregate.Sum }));
const COLORS_AT_A_TIME = 1024;
const MOST_REMEMBERED_COLORS = 65_536;

/** A `CellPainter` of src/cells/cell_painter.h. */
interface NativePainter extends NativeTask {
  addValues(values: Float64Array): void;
  addColors(rgba: Float32Array, total: number): void;
  setStyle(isRamp: boolean, aggregate: number, domain: readonly number[] | undefined): void;
  aggregates(): Float64Array;
  paint(batch: NativeBatch): void;
}

interface NativeColoring {
  cellPainter(cells: NativeVolume): NativePainter;
}

/** The fields of cells that say how they are coloured, checked and safe from the caller's later changes. */
export interface Coloring extends Pick<CellsInput, 'colors' | 'ramp' | 'domain' | 'aggregate'> {
  values: Float64Array | undefined;
}

function checkLength(list: ArrayLike<unknown>, name: string, count: number): void {
  const length = typeof list === 'object' ? list.length : undefined;
  if (length === count) return;
  const given = length === undefined ? shown(list) : `${length} long`;
  const message = `${name} must have one entry for each of the ${count} codes, and is ${given}.`;
  throw new GridError('invalid-option', message, {
    problem: 'wrong-length',
    name,
    count: length,
    expected: count,
  });
}

function* checkedValues(given: ArrayLike<number>): Work<Float64Array> {
  const values = new Float64Array(given.length);
  yield* inSteps(values.length, (index) => {
    const value = given[index];
    if (Number.isFinite(value)) return (values[index] = value);
    const details = { problem: 'bad-value', name: 'values', index, value };
    throw new GridError('invalid-option', `Value ${index} is ${shown(value)}, and must be a finite number.`, details);
  });
  return values;
}

/** `input` is a snapshot but for its values and colours, which this copies. */
export function* coloringOf(input: CellsInput, count: number): Work<Coloring> {
  const { values, ramp, domain, aggregate } = input;
  if (values != null) checkLength(values, 'values', count);
  if (input.colors != null) checkLength(input.colors, 'colors', count);
  if (ramp != null && !(Array.isArray(ramp) && ramp.length > 0)) throw badValue('ramp', ramp, 'a list of colours');
  if (domain != null && !(domain.length === 2 && Number.isFinite(domain[0]) && Number.isFinite(domain[1]))) {
    throw badValue('domain', domain, 'two finite numbers');
  }
  if (aggregate != null && !AGGREGATES.has(aggregate)) {
    throw badValue('aggregate', aggregate, "'max', 'mean' or 'sum'");
  }
  const colors = input.colors == null ? undefined : yield* mapped(input.colors, (color) => color);
  return { colors, ramp, domain, aggregate, values: values == null ? undefined : yield* checkedValues(values) };
}

function* addColors(painter: NativePainter, colors: readonly string[]): Work {
  const parsed = new Map<string, Rgba>();
  for (let first = 0; first < colors.length; first += COLORS_AT_A_TIME) {
    const some = colors.slice(first, first + COLORS_AT_A_TIME);
    const rgba = new Float32Array(4 * some.length);
    if (parsed.size > MOST_REMEMBERED_COLORS) parsed.clear();
    for (let i = 0; i < some.length; i++) {
      if (!parsed.has(some[i])) parsed.set(some[i], toRgba(some[i]));
      rgba.set(parsed.get(some[i])!, 4 * i);
    }
    painter.addColors(rgba, colors.length);
    yield;
  }
}

/** Makes the palette of a volume of cells, and the values of its stand-ins. The caller deletes the painter. */
export async function paintCells(
  cells: NativeVolume,
  { values = new Float64Array(), colors, ramp, domain, aggregate }: Coloring,
  { native, pacer }: BuildContext,
): Promise<{ painter: NativePainter; aggregates: Float64Array }> {
  const painter = (native as Native & NativeColoring).cellPainter(cells);
  try {
    painter.setStyle(!colors, AGGREGATES.get(aggregate ?? 'max')!, domain ?? undefined);
    await pacer.run(addColors(painter, colors ?? ramp ?? DEFAULT_RAMP));
    await pacer.run(inRanges(values.length, (first, end) => painter.addValues(values.subarray(first, end))));
    await finishTask(painter, { pacer });
    const aggregates = new Float64Array(painter.aggregates().length);
    await pacer.run(
      inRanges(aggregates.length, (first, end) => aggregates.set(painter.aggregates().subarray(first, end), first)),
    );
    return { painter, aggregates };
  } catch (error) {
    painter.delete();
    throw error;
  }
}
