// Rows of cells, from CSV or from a spreadsheet, under a header that need not be the first row.

import { GridError } from '../error.js';
import { isBlank, type JsonObject } from './fields.js';

export type Cell = string | number | boolean | undefined;

/** Tells the header from the titles above it. */
export type HeaderTest = (names: string[]) => boolean;

export interface Row {
  /** From 1, as a spreadsheet shows it. */
  number: number;
  /** By the names of their columns, without those that are empty. */
  cells: JsonObject;
  /** It has more cells than the header. */
  isTooLong: boolean;
}

const MOST_TITLE_ROWS = 50;
const MOST_CELLS = 20_000_000;

export class Table {
  /** Undefined if no row is a header. A name that is repeated has `_` added. */
  header?: string[];
  /** The text above the header. */
  readonly titles: string[] = [];
  readonly rows: Row[] = [];
  #cellCount = 0;

  /** `name` is that of a sheet. */
  constructor(
    private readonly isHeader: HeaderTest,
    readonly name?: string,
  ) {}

  add(row: Cell[], number: number): void {
    let { length } = row;
    while (length > 0 && isBlank(row[length - 1])) length--;
    if (length === 0) return;
    const { header } = this;
    if (!header) return this.#addAboveRows(row.slice(0, length));
    if (header.every((name, i) => name === row[i] || (isBlank(row[i]) && name === `column ${i + 1}`))) return;

    if ((this.#cellCount += length) > MOST_CELLS) {
      throw new GridError('too-large', `The table has more than ${MOST_CELLS} cells, which is the limit.`);
    }
    const cells: JsonObject = {};
    for (let i = 0; i < length && i < header.length; i++) if (!isBlank(row[i])) cells[header[i]] = row[i];
    this.rows.push({ number, cells, isTooLong: length > header.length });
  }

  #addAboveRows(row: Cell[]): void {
    if (this.titles.length >= MOST_TITLE_ROWS) return;
    const names = Array.from(row, (cell) => `${cell ?? ''}`.trim());
    if (!this.isHeader(names)) return void this.titles.push(names.join(' '));
    const seen = new Map<string, number>();
    this.header = names.map((name, i) => {
      const repeats = seen.get(name) ?? 0;
      seen.set(name, repeats + 1);
      return name === '' || repeats > 9 ? `column ${i + 1}` : name + '_'.repeat(repeats);
    });
  }
}
