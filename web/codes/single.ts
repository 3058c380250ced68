import type { Cell, Level, Position } from '../api/cells.js';
import { checkedLevel, checkPosition, notACode } from '../check.js';
import { CellSides, CODE_TEXT_BYTES, type CodeForm } from '../generated/core.js';
import type { Engine } from '../runtime/engine.js';
import { throwRefusal } from '../runtime/module.js';
import type { Native } from '../runtime/native.js';

/** Of src/bindings/codes.cpp. Each takes and returns the length of a text at `codeTextAddress`. */
interface NativeCodes extends Native {
  codeTextAddress(): number;
  cellSidesAddress(): number;
  _encode(lon: number, lat: number, height: number, hasHeight: number, level: number): number;
  /** Returns the level. */
  _decode(length: number): number;
  _parent(length: number, hasLevel: number, level: number): number;
  _neighbors(length: number, diagonal: number): number;
  _convertCode(length: number, form: number): number;
}

const [ZERO, Z] = [48, 90];

/** Up to this length, a string is made sooner than a decoder is called. */
const SHORT_TEXT = 64;
const decoder = /* @__PURE__ */ new TextDecoder();

/** The calls on one code. */
export class SingleCodes {
  readonly #native: NativeCodes;
  #text = new Uint8Array();
  #sides = new Float64Array();
  /** The start of `#text`, by length. */
  #answers: Uint8Array[] = [];
  /** By length too. A decoder may not read shared memory. */
  readonly #copies: Uint8Array[] = [];
  /** Whether the last code had only digits and capitals, and so is as we write it if it is a code at all. */
  #isPlain = false;

  constructor(private readonly engine: Engine) {
    this.#native = engine.native as NativeCodes;
  }

  encode(position: Position, level: Level): string {
    checkPosition(position);
    const { 0: lon, 1: lat, 2: height } = position;
    this.engine.checkRunning();
    return this.#take(this.#native._encode(lon, lat, height ?? 0, height === undefined ? 0 : 1, checkedLevel(level)));
  }

  decode(given: string): Cell {
    const level = this.#checked(this.#native._decode(this.#put(given)));
    const code = this.#isPlain ? given : this.parent(given, level);
    const sides = this.#sides;
    const west = sides[CellSides.west];
    const south = sides[CellSides.south];
    const east = sides[CellSides.east];
    const north = sides[CellSides.north];
    const bottom = sides[CellSides.bottom];
    if (Number.isNaN(bottom)) return { code, level, west, south, east, north };
    return { code, level, west, south, east, north, bottom, top: sides[CellSides.top] };
  }

  parent(code: string, level?: Level): string {
    const hasLevel = level !== undefined;
    const length = this.#native._parent(this.#put(code), Number(hasLevel), hasLevel ? checkedLevel(level) : 0);
    return this.#isPlain ? code.slice(0, this.#checked(length)) : this.#take(length);
  }

  neighbors(given: string, diagonal: boolean): string[] {
    const all = this.#take(this.#native._neighbors(this.#put(given), Number(diagonal)));
    const { length } = this.#isPlain ? given : this.decode(given).code;
    const codes = new Array<string>(all.length / length);
    for (let i = 0; i < codes.length; i++) codes[i] = all.slice(i * length, (i + 1) * length);
    return codes;
  }

  convert(code: string, form: (typeof CodeForm)[keyof typeof CodeForm]): string {
    return this.#take(this.#native._convertCode(this.#put(code), form));
  }

  /** Views are emptied when unshared memory grows. */
  #renewViews(): void {
    const { buffer } = this.#native.wasmMemory;
    this.#text = new Uint8Array(buffer, this.#native.codeTextAddress(), CODE_TEXT_BYTES);
    this.#sides = new Float64Array(buffer, this.#native.cellSidesAddress(), CellSides.LENGTH);
    this.#answers = [];
  }

  /** Returns its length in bytes. */
  #put(code: string): number {
    this.engine.checkRunning();
    if (typeof code !== 'string' || 3 * code.length > CODE_TEXT_BYTES) throw notACode(code);
    if (this.#text.length === 0) this.#renewViews();
    const text = this.#text;
    let [outside, all] = [0, 0];
    for (let i = 0; i < code.length; i++) {
      const character = code.charCodeAt(i);
      text[i] = character;
      outside |= (character - ZERO) | (Z - character);
      all |= character;
    }
    this.#isPlain = outside >= 0;
    if (all < 128) return code.length;
    const bytes = new TextEncoder().encode(code);
    text.set(bytes);
    return bytes.length;
  }

  #checked(result: number): number {
    return this.#native.refusal ? throwRefusal(this.#native) : result;
  }

  #take(length: number): string {
    this.#checked(length);
    if (this.#text.length === 0) this.#renewViews();
    const bytes = (this.#answers[length] ??= this.#text.subarray(0, length));
    if (length <= SHORT_TEXT) return String.fromCharCode.apply(null, bytes as unknown as number[]);
    const copy = (this.#copies[length] ??= new Uint8Array(length));
    copy.set(bytes);
    return decoder.decode(copy);
  }
}
