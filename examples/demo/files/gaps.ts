// What a file does not say, as `load` reveals it refusal by refusal, and the options that fill it in.
import {
  type Datum,
  type Ground,
  GridError,
  type LoadOptions,
  type SkippedFeature,
  type ZoneInput,
} from 'beidou-grid-wasm';

type Side = 'lower' | 'upper';

export interface Answers extends Pick<LoadOptions, 'reference' | 'unit' | 'encoding'> {
  /** Which limit a lone `height` is. */
  heightIs?: Side;
  lower?: number;
  upper?: number;
  ground?: Ground;
}

/** Answers that let the search for further gaps go on. No airspace that is made with them is shown. */
export const STAND_INS: Answers = {
  lower: 0,
  upper: Infinity,
  reference: 'msl',
  unit: 'm',
  ground: { height: 0, reference: 'ellipsoid' },
};

export class Gaps {
  /** For the index of each feature that lacks a limit, which it lacks, and its lone `height`. */
  readonly limits = new Map<number, { lower?: true; upper?: true; height?: number }>();
  readonly options = new Set<'reference' | 'unit' | 'encoding' | 'ground'>();
  /** How many volumes each feature had in the last load. */
  readonly #volumes = new Map<number, number>();

  constructor(private readonly datum?: Datum) {}

  /** Takes note of a refusal, and says whether it showed a new gap. */
  learn(error: unknown): boolean {
    if (!(error instanceof GridError)) return false;
    const before = this.#size;
    for (const { code, details } of error.features ?? [error]) {
      if (code === 'missing-reference') this.options.add('reference');
      if (code === 'missing-ground') this.options.add('ground');
      if (code === 'missing-unit' || details?.problem === 'no-unit') this.options.add('unit');
      if (details?.problem === 'encoding') this.options.add('encoding');
    }
    for (const side of ['lower', 'upper'] as const) this.#learnLimits(side, error.features ?? []);
    return this.#size > before;
  }

  /** Only what is missing is filled in. What the file does say stays. */
  optionsFor(answers: Answers): LoadOptions {
    this.#volumes.clear();
    const zone = (_: unknown, index: number): Partial<ZoneInput> => {
      this.#volumes.set(index, (this.#volumes.get(index) ?? 0) + 1);
      const { lower, upper, height } = this.limits.get(index) ?? {};
      const { heightIs } = answers;
      const given = heightIs && height !== undefined ? { lower: 0, upper: Infinity, [heightIs]: height } : answers;
      return { lower: lower && given.lower, upper: upper && given.upper };
    };
    const asked = <Name extends 'reference' | 'unit' | 'encoding'>(name: Name) =>
      this.options.has(name) ? answers[name] : undefined;
    return { zone, datum: this.datum, reference: asked('reference'), unit: asked('unit'), encoding: asked('encoding') };
  }

  /** How many features lack a limit for which there must be a number. */
  lacking(side: Side, heightIs?: Side): number {
    return [...this.limits.values()].filter((gap) => gap[side] && !(heightIs && gap.height !== undefined)).length;
  }

  get #size(): number {
    return this.options.size + this.lacking('lower') + this.lacking('upper');
  }

  #learnLimits(side: Side, features: readonly SkippedFeature[]): void {
    const faults = new Map<number, number>();
    for (const { index, code, details } of features) {
      if (code !== 'missing-limit' || details?.side !== side) continue;
      faults.set(index, (faults.get(index) ?? 0) + 1);
      // An answer holds for a whole feature, so it must not overrule another of its volumes that has the limit.
      if (faults.get(index) !== this.#volumes.get(index)) continue;
      const height = parseFloat(String(details.height)) === Number(details.height) ? Number(details.height) : undefined;
      this.limits.set(index, { ...this.limits.get(index), [side]: true, height });
    }
  }
}
