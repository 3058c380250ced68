// The values in an Office Open XML workbook (ECMA-376, part 1, 18.3).

import { damaged } from './bytes.js';
import type { Text } from './long-text.js';
import { Table, type Cell, type HeaderTest, type RowTaker } from './table.js';
import { longTextOf } from './text.js';
import type { Work } from './work.js';
import { type RawCell, takePlainRows, takePlainStrings } from './xlsx-plain.js';
import { parseXml, type XmlElement } from './xml.js';
import type { Archive } from './zip.js';

const MOST_COLUMNS = 16_384;

/** A table for each sheet. */
export function* parseXlsx(archive: Archive, isHeader: HeaderTest, takeRows?: RowTaker): Work<Table[]> {
  const files = yield* archive.unpack(
    /^xl[/\\](workbook|sharedStrings|worksheets[/\\][^/\\]+)\.xml$|workbook\.xml\.rels$/i,
  );
  function* parsed(
    path: string,
    take?: (element: XmlElement) => boolean,
    takePlain?: (xml: Text) => Work<Text>,
  ): Work<XmlElement | undefined> {
    const name = [...files.keys()].find((each) =>
      each.replaceAll('\\', '/').toLowerCase().endsWith(path.toLowerCase()),
    );
    if (name === undefined) return undefined;
    const xml = yield* longTextOf(files.get(name)!);
    return yield* parseXml(takePlain ? yield* takePlain(xml) : xml, take);
  }

  const strings: string[] = [];
  yield* parsed(
    'sharedStrings.xml',
    (item) => item.name === 'si' && strings.push(stringOf(textIn(item))) > 0,
    (xml) => takePlainStrings(xml, (text) => strings.push(stringOf(text))),
  );
  const links = (yield* parsed('workbook.xml.rels'))?.children ?? [];
  const tables: Table[] = [];
  for (const sheet of (yield* parsed('workbook.xml'))?.findAll('sheet') ?? []) {
    const path = links.find((link) => link.attribute('Id') === sheet.attribute('r:id'))?.attribute('Target');
    if (path?.includes('chartsheets/')) continue;
    const table = new Table(isHeader, sheet.attribute('name'));
    let number = 0;
    const addRow = (cells: RawCell[], given?: string) =>
      table.add(cellsOf(cells, strings), (number = Number(given ?? number + 1)));
    const take = (row: XmlElement) => {
      if (row.name === 'row') addRow(row.children.map(rawCellOf), row.attribute('r'));
      return row.name === 'row';
    };
    const takePlain = (xml: Text) => takePlainRows(xml, addRow, takeRows && (() => takeRows(table)));
    if (!path || !(yield* parsed(path.replace(/^\//, ''), take, takePlain)))
      throw damaged(`the sheet ${table.name} is missing`);
    tables.push(table);
  }
  return tables;
}

/** Without its phonetic guide. */
function textIn(item: XmlElement): string {
  let text = '';
  for (const child of item.children)
    text += (child.name === 'r' ? child.child('t') : child.name === 't' ? child : null)?.text ?? '';
  return text;
}

function stringOf(text: string): string {
  if (!text.includes('_x')) return text.trim();
  return text.replace(/_x([\dA-F]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16))).trim();
}

function rawCellOf(cell: XmlElement): RawCell {
  const inline = cell.child('is');
  return {
    address: cell.attribute('r'),
    type: cell.attribute('t'),
    value: cell.textOf('v'),
    inline: inline && textIn(inline),
    formula: cell.textOf('f'),
  };
}

function cellsOf(row: RawCell[], strings: string[]): Cell[] {
  const cells: Cell[] = [];
  let column = -1;
  for (const cell of row) {
    const { address = '' } = cell;
    let number = 0;
    for (let i = 0; i < address.length && address.charCodeAt(i) > 64; i++)
      number = 26 * number + (address.charCodeAt(i) & 31);
    column = number > 0 ? number - 1 : column + 1;
    const value = valueOf(cell, strings);
    if (value !== undefined && column < MOST_COLUMNS) cells[column] = value;
  }
  return cells;
}

function valueOf({ type = 'n', value, inline, formula }: RawCell, strings: string[]): Cell {
  if (inline !== undefined) return stringOf(inline);
  // A formula that was never calculated is not an empty cell.
  if (!value) return type === 'n' && formula !== undefined ? `=${formula}` : undefined;
  return type === 's' ? strings[Number(value)] : type === 'n' ? Number(value) : type === 'b' ? value === '1' : value;
}
