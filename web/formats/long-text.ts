/** What a reader that works a piece at a time needs of a string. */
export interface Text {
  readonly length: number;
  slice(start: number, end: number): string;
  indexOf(character: string, from: number): number;
}

/** A text in pieces. To join them, an engine copies all at once, and takes a millisecond for each megabyte. */
export class LongText implements Text {
  length = 0;
  readonly #pieces: string[] = [];
  readonly #starts: number[] = [];

  append(piece: string): void {
    this.#pieces.push(piece);
    this.#starts.push(this.length);
    this.length += piece.length;
  }

  slice(start: number, end: number): string {
    let text = '';
    for (let i = this.#pieceAt(start); this.#starts[i] < end; i++) {
      text += this.#pieces[i].slice(Math.max(start - this.#starts[i], 0), end - this.#starts[i]);
    }
    return text;
  }

  indexOf(character: string, from: number): number {
    for (let i = this.#pieceAt(from); i < this.#pieces.length; i++) {
      const at = this.#pieces[i].indexOf(character, from - this.#starts[i]);
      if (at >= 0) return this.#starts[i] + at;
    }
    return -1;
  }

  #pieceAt(offset: number): number {
    let [low, high] = [0, this.#starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.#starts[middle] <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}

export function whole(text: Text): string {
  return text.slice(0, text.length);
}

/** The text without a stretch of it. */
export function without(text: Text, start: number, end: number): Text {
  const rest = new LongText();
  rest.append(text.slice(0, start));
  for (let at = end; at < text.length; at += 1 << 18) rest.append(text.slice(at, at + (1 << 18)));
  return rest;
}
