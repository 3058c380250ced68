/** A stretch of a file, and the few bytes that stand for it. */
export interface Splice {
  start: number;
  end: number;
  filler: Uint8Array;
}

/** Some of a file's bytes, with some stretches of it replaced. */
export class SplicedPiece {
  readonly bytes: Uint8Array;
  /** The file ends with it. */
  readonly isLast: boolean;
  /** The splices within it, and where their fillers are. */
  readonly fillers = new Map<Splice, number>();

  /** It is about `length` long. The splices are in order. */
  constructor(
    file: Uint8Array,
    private readonly from: number,
    length: number,
    splices: readonly Splice[],
  ) {
    const parts: Uint8Array[] = [];
    let [at, size] = [from, 0];
    for (const splice of splices) {
      if (splice.start < from || size + splice.start - at > length) continue;
      parts.push(file.subarray(at, splice.start), splice.filler);
      this.fillers.set(splice, (size += splice.start - at));
      size += splice.filler.length;
      at = splice.end;
    }
    const tail = file.subarray(at, at + Math.max(length - size, 0));
    this.isLast = at + tail.length >= file.length;
    this.bytes = parts.length === 0 ? tail : new Uint8Array(size + tail.length);
    if (parts.length > 0) [...parts, tail].reduce((to, part) => (this.bytes.set(part, to), to + part.length), 0);
  }

  /** Where a place in it is in the file. */
  inFile(offset: number): number {
    let place = this.from + offset;
    for (const [{ end, filler }, at] of this.fillers) {
      if (offset >= at + filler.length) place = end + offset - at - filler.length;
    }
    return place;
  }
}
