import type { CellsInput } from '../api/zones.js';
import { type Rgba, toRgba } from '../color.js';
import { GridError, shown } from '../error.js';
import { Aggregate } from '../generated/core.js';
import type { Native, NativeBatch, NativeTask, NativeVolume } from '../runtime/native.js';
import type { Pacer } from '../runtime/pacer.js';
import { finishTask } from '../runtime/task.js';
import type { BuildContext } from './draft.js';

/** After viridis: it only ever gets lighter, so it reads with any kind of colour blindness. */
const DEFAULT_RAMP = ['#440154', '#3b528b', '#21918c', '#5ec962', '#fde725'];

const AGGREGATES = new Map(Object.entries({ max: Aggregate.Max, mean: Aggregate.Mean, sum: Aggregate.Sum }));
const COLORS_AT_A_TIME = 1024;
const VALUES_AT_A_TIME = 65_536;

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
  values?: Float64Array;
}

function invalid(message: string): GridError {
  return new GridError('invalid-option', message);
}

function checkLength(list: ArrayLike<unknown>, name: string, count: number): void {
  if (typeof list === 'object' && list.length === count) return;
  const given = typeof list === 'object' && list.length !== undefined ? `${list.length} long` : shown(list);
  throw invalid(`${name} must have one entry for each of the ${count} codes, and is ${given}.`);
}

async function checkedValues(given: ArrayLike<number>, pacer: Pacer): Promise<Float64Array> {
  const isTyped = given instanceof Float64Array || given instanceof Float32Array || Array.isArray(given);
  const copy = isTyped ? (given as number[]).slice() : Array.from(given);
  const values = copy instanceof Float64Array ? copy : new Float64Array(copy.length);
  for (let i = 0; i < copy.length; i++) {
    if (!Number.isFinite(copy[i])) throw invalid(`Value ${i} is ${shown(copy[i])}, and must be a finite number.`);
    values[i] = copy[i];
    if ((i + 1) % VALUES_AT_A_TIME === 0) await pacer.yieldIfDue();
  }
  return values;
}

/** `input` is a snapshot but for its values and colours, which are copied within this call. */
export async function coloringOf(input: CellsInput, count: number, pacer: Pacer): Promise<Coloring> {
  const { values, ramp, domain, aggregate } = input;
  if (values != null) checkLength(values, 'values', count);
  if (input.colors != null) checkLength(input.colors, 'colors', count);
  if (ramp != null && !(Array.isArray(ramp) && ramp.length > 0)) {
    throw invalid(`ramp is ${shown(ramp)}, and must be a list of colours.`);
  }
  if (domain != null && !(domain.length === 2 && Number.isFinite(domain[0]) && Number.isFinite(domain[1]))) {
    throw invalid(`domain is ${shown(domain)}, and must be two finite numbers.`);
  }
  if (aggregate != null && !AGGREGATES.has(aggregate)) {
    throw invalid(`aggregate is ${shown(aggregate)}, and must be 'max', 'mean' or 'sum'.`);
  }
  const colors = input.colors?.slice();
  return { colors, ramp, domain, aggregate, values: values == null ? undefined : await checkedValues(values, pacer) };
}

async function addColors(painter: NativePainter, colors: readonly string[], pacer: Pacer): Promise<void> {
  const parsed = new Map<string, Rgba>();
  for (let first = 0; first < colors.length; first += COLORS_AT_A_TIME) {
    const some = colors.slice(first, first + COLORS_AT_A_TIME);
    const rgba = new Float32Array(4 * some.length);
    if (parsed.size > VALUES_AT_A_TIME) parsed.clear();
    for (let i = 0; i < some.length; i++) {
      if (!parsed.has(some[i])) parsed.set(some[i], toRgba(some[i]));
      rgba.set(parsed.get(some[i])!, 4 * i);
    }
    painter.addColors(rgba, colors.length);
    await pacer.yieldIfDue();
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
    await addColors(painter, colors ?? ramp ?? DEFAULT_RAMP, pacer);
    for (let first = 0; first < values.length; first += VALUES_AT_A_TIME) {
      painter.addValues(values.subarray(first, first + VALUES_AT_A_TIME));
      await pacer.yieldIfDue();
    }
    await finishTask(painter, { pacer });
    const aggregates = new Float64Array(painter.aggregates().length);
    for (let first = 0; first < aggregates.length; first += VALUES_AT_A_TIME) {
      aggregates.set(painter.aggregates().subarray(first, first + VALUES_AT_A_TIME), first);
      await pacer.yieldIfDue();
    }
    return { painter, aggregates };
  } catch (error) {
    painter.delete();
    throw error;
  }
}
