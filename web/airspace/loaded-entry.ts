import type { Zone, ZoneInput } from '../api/zones.js';
import type { Coordinates } from '../formats/coordinates.js';
import { PrismRecipe } from './prism.js';
import { Entry } from './store.js';

/** What the zones from one piece of a file share. */
export interface Origin {
  group: string | undefined;
  coordinates: Coordinates;
}

/** A geometry whose arrays are made when they are first read. */
function lazily(geometry: object, unpack: () => unknown): object {
  let coordinates: unknown;
  const get = () => (coordinates ??= unpack());
  const set = (value: unknown) => (coordinates = value);
  return Object.defineProperty({ ...geometry }, 'coordinates', { get, set, enumerable: true, configurable: true });
}

/** A zone from a file. Of a city's, few are ever looked at, so it makes nothing until it is. */
export class LoadedEntry extends Entry {
  fingerprint = NaN;
  #recipe?: PrismRecipe;

  /** Unless `hasArrays`, the geometry's own `coordinates` are not those to show. */
  constructor(
    readonly input: ZoneInput,
    readonly sourceId: string | undefined,
    readonly index: number,
    private readonly origin: Origin,
    private readonly shape: number,
    private readonly hasArrays: boolean,
  ) {
    super('');
  }

  /** The id that it asks for, if any. */
  get wantedId(): string | undefined {
    return String(this.input.id ?? '') || this.sourceId;
  }

  get group(): string | undefined {
    return this.origin.group;
  }

  get recipe(): PrismRecipe {
    if (this.#recipe) return this.#recipe;
    const { input, sourceId, group, shape } = this;
    const { coordinates } = this.origin;
    const geometry = this.hasArrays ? input.geometry : lazily(input.geometry, () => coordinates.unpack(shape));
    return (this.#recipe = new PrismRecipe(
      { ...input, geometry, sourceId, group },
      coordinates,
      shape,
      this.fingerprint,
    ));
  }

  protected describe(): Partial<Zone> {
    return { ...this.recipe.input };
  }
}
