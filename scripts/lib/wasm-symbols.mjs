// Reads what refers to what in a binary that was linked with --emit-relocs. The format is that of Linking.md, among
// WebAssembly's tool conventions.

/**
 * A function, or a piece of data such as a vtable.
 * @typedef {object} WasmSymbol
 * @property {string} name demangled, if it is a function's
 * @property {number} end its offset in its section
 * @property {Set<WasmSymbol>} refersTo
 */

const Section = { CUSTOM: 0, EXPORT: 7, CODE: 10, DATA: 11 };
const Kind = { FUNCTION: 0, DATA: 1, SECTION: 3 };
const Flag = { UNDEFINED: 0x10, EXPLICIT_NAME: 0x40 };
const [FUNCTION_NAMES, SYMBOL_TABLE, PASSIVE_SEGMENT, RELOCATION_OF_TYPE] = [1, 8, 1, 6];
const RELOCATIONS_WITH_ADDEND = [3, 4, 5, 8, 9, 11, 14, 15, 16, 17, 21, 22, 23, 25];

class Reader {
  at = 0;

  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  /** LEB128. A signed one can be skipped in this way too. */
  number() {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.bytes.readUInt8(this.at++);
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  /** Bytes after their length. */
  block() {
    const size = this.number();
    return this.bytes.subarray(this.at, (this.at += size));
  }

  /** @type {<T>(read: () => T) => T[]} */
  list(read) {
    return Array.from({ length: this.number() }, read);
  }

  /** The rest, as sections or subsections. */
  *sections() {
    while (this.at < this.bytes.length) {
      const start = this.at;
      const id = this.number();
      yield { id, content: new Reader(this.block()), whole: this.bytes.subarray(start, this.at) };
    }
  }
}

/** @type {<T>(value: T | undefined, what: string) => T} */
function needed(value, what) {
  if (value === undefined) throw new Error(`The binary lacks ${what}.`);
  return value;
}

/** @param {Buffer} binary */
function sectionsOf(binary) {
  return [...new Reader(binary.subarray(8)).sections()].map(({ id, content, whole }) => ({
    key: id === Section.CUSTOM ? content.block().toString() : id,
    content,
    whole,
  }));
}

/** @param {Buffer} binary */
export function readSymbols(binary) {
  const sections = sectionsOf(binary);
  const section = (/** @type {string | number} */ name) =>
    needed(sections.find(({ key }) => key === name)?.content, `section ${name}`);
  const subsection = (/** @type {Reader} */ reader, /** @type {number} */ wanted) =>
    needed([...reader.sections()].find(({ id }) => id === wanted)?.content, `subsection ${wanted}`);

  const imports = WebAssembly.Module.imports(new WebAssembly.Module(new Uint8Array(binary)));
  const imported = imports.filter(({ kind }) => kind === 'function').length;
  const code = section(Section.CODE);
  /** @type {WasmSymbol[]} */
  const functions = code.list(() => (code.block(), { name: '', end: code.at, refersTo: new Set() }));
  const functionAt = (/** @type {number} */ index) => (index < imported ? undefined : functions[index - imported]);

  const names = subsection(section('name'), FUNCTION_NAMES);
  names.list(() => Object.assign(functionAt(names.number()) ?? {}, { name: names.block().toString() }));

  const data = section(Section.DATA);
  const segmentStarts = data.list(() => {
    // An active segment has its address: i32.const, a number, end.
    if (data.number() !== PASSIVE_SEGMENT) for (let i = 0; i < 3; i++) data.number();
    const { length } = data.block();
    return data.at - length;
  });

  const linking = section('linking');
  linking.number();
  const table = subsection(linking, SYMBOL_TABLE);
  /** @type {Map<number, WasmSymbol>} By their ends, so that aliases are one. */
  const pieces = new Map();
  const symbols = table.list(() => {
    const [kind, flags] = [table.number(), table.number()];
    const isDefined = !(flags & Flag.UNDEFINED);
    if (kind !== Kind.DATA) {
      const index = table.number();
      if (kind !== Kind.SECTION && (isDefined || flags & Flag.EXPLICIT_NAME)) table.block();
      return kind === Kind.FUNCTION ? functionAt(index) : undefined;
    }
    const name = table.block().toString();
    const end = isDefined ? Number(segmentStarts[table.number()]) + table.number() + table.number() : NaN;
    if (end && !pieces.has(end)) pieces.set(end, { name, end, refersTo: new Set() });
    return pieces.get(end);
  });

  /** @type {(reader: Reader, holders: WasmSymbol[]) => void} Both are in order of their offsets. */
  function readRelocations(reader, holders) {
    let place = 0;
    reader.number();
    reader.list(() => {
      const [type, offset, target] = [reader.number(), reader.number(), symbols[reader.number()]];
      if (RELOCATIONS_WITH_ADDEND.includes(type)) reader.number();
      while (needed(holders[place], `a symbol at ${offset}`).end <= offset) place++;
      if (target && type !== RELOCATION_OF_TYPE) holders[place]?.refersTo.add(target);
    });
  }
  readRelocations(section('reloc.CODE'), functions);
  readRelocations(
    section('reloc.DATA'),
    [...pieces.values()].sort((a, b) => a.end - b.end),
  );

  const exports = section(Section.EXPORT);
  const exported = exports.list(() => {
    exports.block();
    const [kind, index] = [exports.number(), exports.number()];
    return (kind === Kind.FUNCTION && functionAt(index)) || [];
  });
  return { imported, functions, data: [...pieces.values()], exported: exported.flat() };
}

/** @type {(value: number) => Buffer} */
const leb = (value) => Buffer.from(value < 128 ? [value] : [128 | (value & 127), ...leb(value >> 7)]);

/** @type {(...parts: Buffer[]) => Buffer} */
const block = (...parts) => Buffer.concat([leb(Buffer.concat(parts).length), ...parts]);

/**
 * The binary with new names for its functions, and without what only a linker or a debugger reads.
 * @param {Buffer} binary
 * @param {[index: number, name: string][]} names
 */
export function renamed(binary, names) {
  const kept = sectionsOf(binary).filter(({ key }) => typeof key === 'number' || key === 'target_features');
  const entries = names.flatMap(([index, name]) => [leb(index), block(Buffer.from(name))]);
  const nameSection = block(block(Buffer.from('name')), leb(FUNCTION_NAMES), block(leb(names.length), ...entries));
  return Buffer.concat([binary.subarray(0, 8), ...kept.map(({ whole }) => whole), leb(Section.CUSTOM), nameSection]);
}
