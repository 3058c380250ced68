import type { Limit, Reference } from '../api/ground.js';
import { GridError, shown } from '../error.js';
import { described, Fields, isBlank, isObject, type Field, type JsonObject } from './fields.js';
import { heightOf, isSurface, isUnlimited, referenceOf, type Height } from './height.js';
import { NAMES } from './names.js';
import { toMetres, unitOf, type Unit } from './quantity.js';
import type { Source } from './source.js';

type Side = 'lower' | 'upper';

const SURFACE = { height: 0, reference: 'ground' } as const;
/** What authorities write for "no top" where their software wants a number. */
const NO_TOP = 99999;
const CURE = 'Correct the file, or return the limit from a zone function.';

/** The limits of one volume. A property is read only if it is needed, so that what is overridden may be broken. */
export class Limits {
  readonly #fields: Fields;

  /** `overrides` is what the zone function returned, and `fallback` the reference where nothing else gives one. */
  constructor(
    private readonly source: Source,
    private readonly overrides: JsonObject,
    private readonly fallback: Reference | undefined,
  ) {
    this.#fields = new Fields(source.limits);
  }

  read(side: Side): Limit {
    const override = this.overrides[side];
    const limit = isBlank(override) ? this.#fromFile(side) : this.#fromOverride(side, override);
    if (side === 'lower' && limit === Infinity) {
      throw new GridError('invalid-limit', `The lower limit is unlimited, which only an upper limit can be. ${CURE}`);
    }
    return limit;
  }

  /** The file's units do not apply to it. */
  #fromOverride(side: Side, override: unknown): Limit {
    const { field, ownUnit, ownReference } = opened({
      name: `the ${side} limit from the zone function`,
      value: override,
    });
    if (isUnlimited(field.value)) return Infinity;
    if (isSurface(field.value)) return { ...SURFACE };
    const height = heightOf(field);
    const unit = statedUnit(field, height, ownUnit) ?? 'm';
    const reference =
      statedReference(field, height, unit, ownReference) ??
      readReference(this.#overridingReference() ?? this.#only(NAMES[side].reference)) ??
      this.#zoneReference(field);
    return { height: toMetres(height.amount, unit), reference };
  }

  #fromFile(side: Side): Limit {
    const found = this.#only(NAMES[side].value);
    if (!found) return this.#absent(side);
    const { field, ownUnit, ownReference } = opened(found);
    if (isUnlimited(field.value)) return Infinity;
    if (isSurface(field.value)) return { ...SURFACE };
    const height = heightOf(field);
    if (side === 'upper' && height.amount === NO_TOP) return Infinity;

    const unitField = ownUnit ?? this.#only(NAMES[side].unit) ?? this.#only(NAMES.unit);
    const unit = statedUnit(field, height, unitField) ?? this.#defaultUnit(field);
    const reference =
      statedReference(field, height, unit, ownReference ?? this.#only(NAMES[side].reference)) ??
      this.#zoneReference(field);
    return { height: toMetres(height.amount, unit), reference };
  }

  /** In ED-269 and ED-318 a volume is open on the side that has no limit. In plain GeoJSON that would be a guess. */
  #absent(side: Side): Limit {
    if (this.source.format !== 'GeoJSON') return side === 'upper' ? Infinity : { ...SURFACE };
    const { names } = this.#fields;
    const height = this.#fields.first(NAMES.height);
    const cause = height
      ? `, and ${described(height)} could be where it starts or where it ends`
      : names.length > 0
        ? ` among its properties ${shown(names)}`
        : '';
    const cure = 'Pass a zone function that returns lower and upper.';
    throw new GridError('missing-limit', `The zone has no ${side} limit${cause}. ${cure}`);
  }

  #defaultUnit(field: Field): Unit {
    if (this.source.format !== 'ED-269') return 'm';
    throw new GridError('invalid-limit', `There is no uomDimensions to give the unit of ${described(field)}. ${CURE}`);
  }

  /** For a limit that has no reference of its own. */
  #zoneReference(field: Field): Reference {
    const reference = readReference(this.#overridingReference() ?? this.#only(NAMES.reference)) ?? this.fallback;
    if (reference) return reference;
    const cure = `Pass the option reference: 'ground', 'msl' or 'ellipsoid'.`;
    throw new GridError('missing-reference', `Nothing says what ${described(field)} is measured from. ${cure}`);
  }

  #overridingReference(): Field | undefined {
    const value = this.overrides.reference;
    return isBlank(value) ? undefined : { name: 'the reference from the zone function', value };
  }

  #only(pattern: RegExp): Field | undefined {
    return this.#fields.only(pattern, 'invalid-limit');
  }
}

/** A limit may be an object, such as `{ height, reference }` or `{ value, unit, reference }`. */
function opened(field: Field): { field: Field; ownUnit?: Field; ownReference?: Field } {
  if (!isObject(field.value)) return { field };
  const members = new Fields(field.value);
  const only = (pattern: RegExp) => members.only(pattern, 'invalid-limit');
  // Under whatever name: to pass over a unit or a reference would put the zone at another height.
  const entries = Object.entries(field.value).map(([name, value]) => ({ name, value }));
  return {
    field: { name: field.name, value: only(/^(height|value)$/)?.value ?? field.value },
    ownUnit: only(NAMES.unit) ?? entries.find(({ value }) => unitOf(value)),
    ownReference: only(/(ref|reference|datum|基准面?)$/) ?? entries.find(({ value }) => referenceOf(value)),
  };
}

/** The unit in the value or in `unitField`, which must agree. "FL95" is common in tables of feet or metres. */
function statedUnit(field: Field, height: Height, unitField: Field | undefined): Unit | undefined {
  if (!unitField || height.unit === 'FL') return height.unit;
  const unit = unitOf(unitField.value);
  if (unit !== 'm' && unit !== 'ft' && unit !== 'FL') {
    throw new GridError('invalid-limit', `The unit in ${described(unitField)} is not m, ft or FL. ${CURE}`);
  }
  if (height.unit && height.unit !== unit) throw contradiction(field, unitField);
  return unit;
}

/** The reference in the value or in `referenceField`, which must agree. Flight levels count from sea level. */
function statedReference(field: Field, height: Height, unit: Unit, referenceField?: Field): Reference | undefined {
  const inValue = height.reference ?? (unit === 'FL' ? 'msl' : undefined);
  const beside = readReference(referenceField);
  if (referenceField && inValue && inValue !== beside) throw contradiction(field, referenceField);
  return inValue ?? beside;
}

function readReference(field: Field | undefined): Reference | undefined {
  if (!field) return undefined;
  const reference = referenceOf(field.value);
  if (reference) return reference;
  const known = 'ground (AGL), msl (AMSL) or ellipsoid (WGS84)';
  throw new GridError('invalid-limit', `The value of ${described(field)} is not ${known}. ${CURE}`);
}

function contradiction(limit: Field, other: Field): GridError {
  return new GridError('invalid-limit', `The value of ${described(limit)} contradicts ${described(other)}. ${CURE}`);
}
