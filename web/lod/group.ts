import type { LodGroupOptions, LodInstances, Mesh } from '../api/lod.js';
import { checkOptions } from '../check.js';
import { badValue, GridError, shown, tooMany } from '../error.js';
import type { EngineOwner } from '../runtime/engine.js';
import { Resource } from '../runtime/resource.js';
import type { LodNative, NativeLodView } from './native.js';
import { LodView } from './view.js';

const SLOTS = ['mesh', 'lod1', 'lod2', 'lod3'] as const;
const ANGLES = ['headings', 'pitches', 'rolls'] as const;
const DEFAULTS = { lod1Size: 0.25, lod2Size: 0.11, lod3Size: 0.05, cullSize: 0, hysteresis: 0.1, minimumPixelSize: 0 };
const MOST_INSTANCES = 1_000_000;
const MOST_MESH_NUMBERS = 30_000_000;

/** A typed array or an array of numbers: `length` of them, or else threes of them. */
function checked<T extends ArrayLike<number>>(code: string, name: string, array: T, length?: number): T {
  const isNumber = (value: unknown) => typeof value === 'number';
  const isList = Array.isArray(array) ? array.every(isNumber) : ArrayBuffer.isView(array) && isNumber(array[0] ?? 0);
  if (isList && (length === undefined ? array.length % 3 === 0 : array.length === length)) return array;
  const given = isList ? `has ${array.length} numbers` : `is ${shown(array)}`;
  throw new GridError(code, `${name} ${given}, and must be a typed array of ${length ?? 'a multiple of 3'}.`, {
    problem: 'bad-value',
    name,
    value: array,
  });
}

function checkLimit(name: string, count: number, most: number): void {
  if (count > most) throw tooMany(name, count, most);
}

/** A copy, which renderers upload whenever they need to. */
function copyOf(slot: string, mesh: Mesh): Mesh {
  const { length } = checked('invalid-mesh', `${slot}.positions`, mesh?.positions);
  const { length: corners } = checked('invalid-mesh', `${slot}.indices`, mesh.indices);
  if (length === 0 || corners === 0) throw new GridError('invalid-mesh', `${slot} has no triangles.`);
  checkLimit(`numbers in ${slot}`, length + corners, MOST_MESH_NUMBERS);
  const normals = mesh.normals && Float32Array.from(checked('invalid-mesh', `${slot}.normals`, mesh.normals, length));
  const channels = (length / 3) * 4;
  const colors = mesh.colors
    ? Float32Array.from(checked('invalid-mesh', `${slot}.colors`, mesh.colors, channels))
    : new Float32Array(channels).fill(1);
  return { positions: Float32Array.from(mesh.positions), normals, colors, indices: Uint32Array.from(mesh.indices) };
}

function numberOf(options: LodGroupOptions, name: keyof typeof DEFAULTS): number {
  const value = options[name] ?? DEFAULTS[name];
  if (Number.isFinite(value) && value >= 0) return value;
  throw badValue(name, value, 'a number of at least 0');
}

/** Many instances of one thing, such as aircraft. Each camera draws each with the mesh that its size calls for. */
export class LodGroup extends Resource {
  /**
   * Goes up with every change.
   * @internal
   */
  revision = 0;
  readonly #meshes: Mesh[];
  readonly #memory: WebAssembly.Memory;
  readonly #native: NativeLodView;

  /** @internal */
  constructor(grid: EngineOwner, options: LodGroupOptions) {
    checkOptions(options, [...SLOTS, ...Object.keys(DEFAULTS)]);
    const slots = SLOTS.slice(0, 1 + SLOTS.map((slot, i) => i === 0 || options[slot] != null).lastIndexOf(true));
    const gap = slots.find((slot) => options[slot] == null);
    if (gap) throw new GridError('invalid-mesh', `${gap} is missing. Fill the slots in order: ${SLOTS.join(', ')}.`);
    const meshes = slots.map((slot) => copyOf(slot, options[slot]!));
    const sizes = [...slots.slice(1), 'cull'].map((slot) => numberOf(options, `${slot}Size` as 'cullSize'));
    const module = grid.engine.native as LodNative;
    const arrays = slots.flatMap((slot) => [options[slot]!.positions, options[slot]!.indices]);
    const native = module.createLodGroup(
      arrays,
      sizes,
      numberOf(options, 'hysteresis'),
      numberOf(options, 'minimumPixelSize'),
    );
    super('LodGroup', grid);
    this.#meshes = meshes;
    this.#memory = module.wasmMemory;
    this.#native = native;
    this.own(() => {
      native.delete();
      this.revision++;
    });
  }

  /** Replaces all the instances, from copies of the arrays. It is cheap enough to call on every frame. */
  setInstances(instances: LodInstances): void {
    this.checkAlive();
    checkOptions(instances, ['positions', ...ANGLES, 'scales', 'colors'], 'The instances');
    const count = checked('invalid-position', 'positions', instances.positions).length / 3;
    checkLimit('instances', count, MOST_INSTANCES);
    const each = (name: keyof LodInstances, numbers: number) =>
      instances[name] == null ? [] : checked('invalid-option', name, instances[name], numbers * count);
    this.#native.setFleet([
      instances.positions,
      ...ANGLES.map((name) => each(name, 1)),
      each('scales', 1),
      each('colors', 4),
    ]);
    this.revision++;
  }

  /** One camera's choice of levels. Both renderers are built on it, and any other can be. */
  createView(): LodView {
    this.checkAlive();
    return new LodView(this, this.#native.another(), this.#memory, this.#meshes);
  }
}

/** @internal */
export function checkGroup(group: LodGroup): void {
  if (typeof group?.setInstances !== 'function') {
    throw new GridError('invalid-option', `${shown(group)} is not a LOD group. Make one with createLodGroup.`);
  }
  group.checkAlive();
}
