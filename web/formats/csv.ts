import Papa from 'papaparse';
import { GridError } from '../error.js';
import type { Text } from './long-text.js';
import { Table, type Cell, type HeaderTest, type RowTaker } from './table.js';
import type { Work } from './work.js';

const CHARACTERS_AT_A_TIME = 32_768;
const DELIMITERS = ['\t', ',', ';', '|', '，'];
const NUMBER = /^-?(0|[1-9]\d{0,14})(\.\d+)?([eE][+-]\d\d)?$/;
const THOUSANDS = /^-?[1-9]\d?\.\d{3}$/;

/** Its delimiter is the one that gives the widest header. Cells that are plainly numbers become numbers. */
export function* parseCsv(text: Text, isHeader: HeaderTest, takeRows?: RowTaker): Work<Table> {
  let [best, delimiter] = [new Table(isHeader), ''];
  for (const candidate of DELIMITERS) {
    const table = new Table(isHeader);
    const { data } = Papa.parse<string[]>(text.slice(0, CHARACTERS_AT_A_TIME), { delimiter: candidate, preview: 200 });
    for (const row of data) if (!table.header) table.add(row, 0);
    if (!delimiter || (table.header?.length ?? 0) > (best.header?.length ?? 0)) [best, delimiter] = [table, candidate];
    yield;
  }
  if (!best.header) return best;

  const table = new Table(isHeader);
  const parser = new Papa.Parser({ delimiter, newline: '\n' });
  let [above, cells]: [string[], Cell[]] = [[], []];
  for (let start = 0, number = 1, rest = ''; start < text.length; yield) {
    let end = start + Math.max(CHARACTERS_AT_A_TIME, rest.length);
    if (text.slice(end - 1, end) === '\r') end++;
    const piece = rest + text.slice(start, (start = end)).replace(/\r\n?/g, '\n');
    const { data, errors, meta } = parser.parse(piece, 0, end < text.length) as Papa.ParseResult<string[]>;
    const error = errors.find(({ row = 0 }) => row < data.length);
    if (error) {
      const cure = 'Double each quote within a quoted cell, and close the cell with one.';
      throw new GridError('invalid-file', `Row ${number + (error.row ?? 0)} has a stray or missing quote. ${cure}`, {
        problem: 'broken',
        format: 'CSV',
        row: number + (error.row ?? 0),
      });
    }
    for (const row of data) {
      // A zone's name and limits come again in each of its rows.
      cells = row.map((cell, i) => (cell === above[i] ? cells[i] : cellOf(cell.trim(), delimiter)));
      above = row;
      table.add(cells, number++);
    }
    if (takeRows) yield* takeRows(table);
    rest = piece.slice(meta.cursor);
  }
  return table;
}

/** "1.500" stays text, for whoever reads it to refuse: where a comma marks decimals, it is 1500. */
function cellOf(text: string, delimiter: string): Cell {
  if (!NUMBER.test(text)) return text;
  return (delimiter !== ',' || text.endsWith('0')) && THOUSANDS.test(text) ? text : Number(text);
}
