// Rows of cells, from CSV or from a spreadsheet, under a header that need not be the first row.

import { GridError } from '../error.js';
import { folded, isBlank, type JsonObject } from './fields.js';
import { qualifiersOf } from './words.js';
import type { Work } from './work.js';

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

/** Called now and then while a table is read. It may take rows out of the table, from the front. */
export type RowTaker = (table: Table) => Work;

const MOST_TITLE_ROWS = 50;
const MOST_CELLS = 20_000_000;

export class Table {
  /** Undefined if no row is a header. A name that is repeated has `_` added. */
  header?: string[];
  /** The text above the header. */
  readonly titles: string[] = [];
  readonly rows: Row[] = [];
  #cellCount = 0;
  #lastNames: string[] = [];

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
    if (this.#cellCount === 0 && !row.some((cell) => /\d/.test(`${cell}`))) {
      const names = namesIn(row.slice(0, length));
      if (this.isHeader(names) || names.every(isUnit)) return this.#addAboveRows(names);
    }

    if ((this.#cellCount += length) > MOST_CELLS) {
      throw new GridError('too-large', `The table has more than ${MOST_CELLS} cells, which is the limit.`, {
        what: 'cells',
        limit: MOST_CELLS,
      });
    }
    const cells: JsonObject = {};
    for (let i = 0; i < length && i < header.length; i++) if (!isBlank(row[i])) cells[header[i]] = row[i];
    this.rows.push({ number, cells, isTooLong: length > header.length });
  }

  /** A header may take two rows: a name from above fills a gap, or goes before a unit. */
  #addAboveRows(row: Cell[]): void {
    if (this.titles.length >= MOST_TITLE_ROWS && !this.header) return;
    const above = this.#lastNames;
    const own = namesIn(row);
    const names = Array.from({ length: Math.max(own.length, above.length) }, (_, i) =>
      above[i] && isUnit(own[i] ?? '') ? `${above[i]} ${own[i] ?? ''}`.trim() : (own[i] ?? ''),
    );
    if (this.header) this.titles.push(above.join(' '));
    // A title is one cell, and no part of the header.
    this.#lastNames = own.filter(Boolean).length > 1 ? own : [];
    if (!this.header && !this.isHeader(own)) return void this.titles.push(own.join(' '));

    const seen = new Map<string, number>();
    this.header = names.map((name, i) => {
      const repeats = seen.get(name) ?? 0;
      seen.set(name, repeats + 1);
      return name === '' || repeats > 9 ? `column ${i + 1}` : name + '_'.repeat(repeats);
    });
    this.#lastNames = names;
  }
}

function namesIn(row: Cell[]): string[] {
  return Array.from(row, (cell) => `${cell ?? ''}`.trim());
}

function isUnit(text: string): boolean {
  return /^(°|deg(rees)?|度)?$/.test(folded(text)) || qualifiersOf(text) !== undefined;
}
