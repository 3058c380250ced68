// The two limits of a volume, by the same rules for every format.

import { RANGES } from '../airspace/limits.js';
import type { LoadOptions } from '../api/files.js';
import type { Limit, Reference } from '../api/ground.js';
import type { ZoneInput } from '../api/zones.js';
import { GridError, shown } from '../error.js';
import type { Doubt } from './doubt.js';
import type { FeetCheck } from './feet.js';
import { described, disagreement, isBlank, type Field, type Fields } from './fields.js';
import { CODE, CURE, heightOf, isUnlimited, qualify, type Height } from './height.js';
import { NAMES, qualifiersOfName } from './names.js';
import type { Source } from './source.js';
import { qualifiersOf, toMetres, type Surface } from './words.js';

type Side = 'lower' | 'upper';

/** What authorities write for "no top" where their software wants a number. The second is the FAA's. */
const NO_TOP = [99999, -9998];
/** What tables hold in place of a value that is missing. */
const NO_DATA = /^(0|-1|-9{2,})$/;

/** A property is read only if it is needed, so that what the zone function overrides may be broken. */
export class Limits {
  /** The upper limit, if it is a number of the file's that may stand for none. */
  #doubtfulTop?: Field;

  constructor(
    private readonly source: Source,
    private readonly fields: Fields,
    private readonly overrides: Partial<ZoneInput>,
    private readonly options: LoadOptions,
    private readonly feet: FeetCheck,
    private readonly doubt: Doubt,
  ) {}

  addTo(zone: ZoneInput): void {
    const { overrides } = this;
    const lower = isBlank(overrides.lower) ? this.#fromFile('lower') : this.#fromOverride('lower', overrides.lower);
    const upper = isBlank(overrides.upper) ? this.#fromFile('upper') : this.#fromOverride('upper', overrides.upper);
    if (typeof lower === 'number') {
      throw new GridError(CODE, `The lower limit is unlimited, which only an upper limit can be. ${CURE}`, {
        problem: 'bad-value',
        name: 'lower',
        value: lower,
      });
    }
    zone.lower = lower;
    zone.upper = upper;
    if (typeof upper === 'number') {
      // It serves an update that gives the zone a top.
      const stated = overrides.reference ?? this.fields.first(NAMES.upper.reference)?.value;
      const shared = stated ?? this.fields.first(NAMES.reference)?.value ?? this.options.reference;
      if (qualifiersOf(shared)?.surface === lower.reference) zone.reference = lower.reference;
    } else if (upper.reference !== lower.reference) {
      const isBelow = upper.height + RANGES[upper.reference][1] <= lower.height + RANGES[lower.reference][0];
      if (!isBelow && !this.#doubtfulTop) return;
      const top = this.#doubtfulTop ? described(this.#doubtfulTop) : `${upper.height} m (${upper.reference})`;
      const cause = `The upper limit, ${top}, is not above the lower, ${lower.height} m (${lower.reference}).`;
      throw new GridError(CODE, `${cause} If it stands for no top, return upper: Infinity from a zone function.`, {
        problem: 'reversed',
        lower: lower.height,
        upper: upper.height,
      });
    }
  }

  /** The file's units do not apply to it. */
  #fromOverride(side: Side, value: unknown): Limit {
    const { reference } = this.overrides;
    if (Number.isFinite(value) && isReference(reference)) return { height: value as number, reference };
    const name = side === 'lower' ? 'the lower limit from the zone function' : 'the upper limit from the zone function';
    const field = { name, value };
    const height = heightOf(field);
    if (height.amount === Infinity) return Infinity;
    if (!height.surface && height.unit !== 'FL' && isBlank(this.overrides.reference)) {
      height.surface = surfaceIn(this.fields.only(namesOf(side).reference, CODE));
    }
    return this.#limit(side, field, height);
  }

  #fromFile(side: Side): Limit {
    const { fields } = this;
    const names = namesOf(side);
    const plain = fields.only(names.value, CODE);
    const field = plain ?? this.#qualified(side);
    if (!field) return this.#absent(side);
    const height = plain ? heightOf(field) : qualifiedHeight(field);
    if (height.isWord) return height.amount === Infinity ? Infinity : this.#limit(side, field, height);

    const reference = fields.only(names.reference, CODE);
    if (side === 'upper') {
      if (NO_TOP.includes(height.amount) || isUnlimited(reference?.value)) return Infinity;
      if (height.amount <= 0 && NO_DATA.test(`${height.amount}`)) this.#doubtfulTop = field;
    }
    // An object, or a name such as upper_ft, speaks for itself.
    const isOwn = !plain || typeof field.value === 'object';
    const unit = isOwn && height.unit ? undefined : (fields.only(names.unit, CODE) ?? fields.only(NAMES.unit, CODE));
    if (unit) qualify(height, field, unit);
    if (reference && !(isOwn && height.surface)) qualify(height, field, reference);
    height.unit ??= qualifiersOf(fields.first(NAMES.reference)?.value)?.unit;

    if (height.unit ? height.unit === 'ft' || height.unit === 'FL' : height.surface === 'pressure')
      this.feet.sign ??= unit ?? field;
    height.unit ??= this.#defaultUnit(field, height);
    return this.#limit(side, field, height);
  }

  /** A table may give one limit in several units, or from several references. */
  #qualified(side: Side): Field | undefined {
    const [field, ...others] = this.fields.all(namesOf(side).qualified);
    const metres = ({ amount, unit }: Height) => toMetres(amount, unit ?? 'm');
    for (const other of others) {
      const [a, b] = [qualifiedHeight(field), qualifiedHeight(other)];
      const isSame = a.surface !== b.surface || !(Math.abs(metres(a) - metres(b)) > 1 + 0.01 * metres(a));
      if (!isSame) throw disagreement(field, other, CODE);
    }
    return field;
  }

  #limit(side: Side, field: Field, { amount, unit = 'm', surface }: Height): Limit {
    const height = toMetres(amount, unit);
    const reference = unit === 'FL' ? 'pressure' : (surface ?? this.#sharedSurface(field));
    if (reference !== 'pressure') return { height, reference };
    const { flightLevelMargin = 0 } = this.options;
    const margin = flightLevelMargin && this.doubt.takesSmaller() ? -flightLevelMargin : flightLevelMargin;
    return { height: side === 'upper' ? height + margin : height - margin, reference: 'msl' };
  }

  #absent(side: Side): Limit {
    const { implied, convention } = this.source;
    if (implied?.[side] !== undefined) return implied[side];
    if (convention.isOpen) return side === 'upper' ? Infinity : { height: 0, reference: 'ground' };
    const { names } = this.fields;
    const height = this.fields.first(NAMES.height);
    const cause = height
      ? `, and ${described(height)} could be where it starts or where it ends`
      : names.length > 0
        ? ` among its properties ${shown(names)}`
        : '';
    const cure = 'Pass a zone function that returns lower and upper.';
    throw new GridError('missing-limit', `The zone has no ${side} limit${cause}. ${cure}`, {
      side,
      names,
      height: height?.value,
    });
  }

  #defaultUnit(field: Field, { amount }: Height): Height['unit'] {
    const { unit = this.options.unit, unitMember } = this.source.convention;
    if (unit || amount === 0) return unit;
    if (unitMember) {
      const message = `There is no ${unitMember} to give the unit of ${described(field)}. Pass the option unit.`;
      throw new GridError(CODE, message, { problem: 'no-unit', ...field });
    }
    this.feet.bareLimit ??= field;
    return 'm';
  }

  /** For a limit that has no reference of its own. */
  #sharedSurface(field: Field): Surface {
    const value = this.overrides.reference;
    if (isReference(value)) return value;
    const stated = isBlank(value)
      ? this.fields.only(NAMES.reference, CODE)
      : { name: 'the reference from the zone function', value };
    const surface = surfaceIn(stated) ?? this.source.convention.reference ?? this.options.reference;
    if (surface) return surface;
    const cure = `Pass the option reference: 'ground', 'msl' or 'ellipsoid'.`;
    throw new GridError('missing-reference', `Nothing says what ${described(field)} is measured from. ${cure}`, {
      ...field,
    });
  }
}

function isReference(value: unknown): value is Reference {
  return value === 'ground' || value === 'msl' || value === 'ellipsoid';
}

function namesOf(side: Side): typeof NAMES.lower {
  return side === 'lower' ? NAMES.lower : NAMES.upper;
}

function qualifiedHeight(field: Field): Height {
  const height = heightOf(field);
  if (!height.isWord) qualify(height, field, { name: 'its name', value: field.name }, qualifiersOfName(field.name));
  return height;
}

function surfaceIn(field: Field | undefined): Surface | undefined {
  if (!field) return undefined;
  const surface = qualifiersOf(field.value)?.surface;
  if (surface) return surface;
  const known = 'ground (AGL), msl (AMSL) or ellipsoid (WGS84)';
  throw new GridError(CODE, `The value of ${described(field)} is not ${known}. ${CURE}`, {
    problem: 'bad-value',
    ...field,
  });
}
