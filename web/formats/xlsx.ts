// The values in an Office Open XML workbook (ECMA-376, part 1, 18.3).

import { damaged } from './bytes.js';
import { Table, type Cell, type HeaderTest } from './table.js';
import { textOf } from './text.js';
import type { Work } from './work.js';
import { parseXml, type XmlElement } from './xml.js';
import type { Archive } from './zip.js';

const MOST_COLUMNS = 16_384;

/** A table for each sheet. */
export function* parseXlsx(archive: Archive, isHeader: HeaderTest): Work<Table[]> {
  const files = yield* archive.unpack(
    /^xl[/\\](workbook|sharedStrings|worksheets[/\\][^/\\]+)\.xml$|workbook\.xml\.rels$/i,
  );
  function* parsed(path: string, take?: (element: XmlElement) => boolean): Work<XmlElement | undefined> {
    const name = [...files.keys()].find((each) =>
      each.replaceAll('\\', '/').toLowerCase().endsWith(path.toLowerCase()),
    );
    return name === undefined ? undefined : yield* parseXml(yield* textOf(files.get(name)!), take);
  }

  const strings: string[] = [];
  yield* parsed('sharedStrings.xml', (item) => item.name === 'si' && strings.push(stringOf(item)) > 0);
  const links = (yield* parsed('workbook.xml.rels'))?.children ?? [];
  const tables: Table[] = [];
  for (const sheet of (yield* parsed('workbook.xml'))?.findAll('sheet') ?? []) {
    const path = links.find((link) => link.attribute('Id') === sheet.attribute('r:id'))?.attribute('Target');
    if (path?.includes('chartsheets/')) continue;
    const table = new Table(isHeader, sheet.attribute('name'));
    let number = 0;
    const take = (row: XmlElement) => {
      if (row.name === 'row') table.add(cellsOf(row, strings), (number = Number(row.attribute('r') ?? number + 1)));
      return row.name === 'row';
    };
    if (!path || !(yield* parsed(path.replace(/^\//, ''), take))) throw damaged(`the sheet ${table.name} is missing`);
    tables.push(table);
  }
  return tables;
}

/** Without its phonetic guide. */
function stringOf(item: XmlElement): string {
  let text = '';
  for (const child of item.children)
    text += (child.name === 'r' ? child.child('t') : child.name === 't' ? child : null)?.text ?? '';
  if (!text.includes('_x')) return text.trim();
  return text.replace(/_x([\dA-F]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16))).trim();
}

function cellsOf(row: XmlElement, strings: string[]): Cell[] {
  const cells: Cell[] = [];
  let column = -1;
  for (const cell of row.children) {
    const address = cell.attribute('r') ?? '';
    let number = 0;
    for (let i = 0; address.charCodeAt(i) > 64; i++) number = 26 * number + (address.charCodeAt(i) & 31);
    column = number > 0 ? number - 1 : column + 1;
    const value = valueOf(cell, strings);
    if (value !== undefined && column < MOST_COLUMNS) cells[column] = value;
  }
  return cells;
}

function valueOf(cell: XmlElement, strings: string[]): Cell {
  const [type = 'n', value, inline] = [cell.attribute('t'), cell.textOf('v'), cell.child('is')];
  if (inline) return stringOf(inline);
  // A formula that was never calculated is not an empty cell.
  if (!value) return type === 'n' && cell.child('f') ? `=${cell.textOf('f')}` : undefined;
  return type === 's' ? strings[Number(value)] : type === 'n' ? Number(value) : type === 'b' ? value === '1' : value;
}
