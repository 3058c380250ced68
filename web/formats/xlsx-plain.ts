// Nearly all of a workbook is a few forms of row, cell and string, the same from every program. Patterns read those
// several times as fast as an XML parser does, which gets whatever is left from the first thing that they do not know.

import { type Text, without } from './long-text.js';
import type { Work } from './work.js';
import { unescaped } from './xml.js';

const CHARACTERS_AT_A_TIME = 32_768;
const LONGEST_HEAD = 65_536;
const ATTRIBUTES = '(?: [\\w:]+="[^"<>]*")*';
const TEXT = '<t(?: xml:space="preserve")?>([^<]*)</t>';
const FORMULA = `<f${ATTRIBUTES}(?:/>|>[^<]*</f>)`;
const ROW = new RegExp(`\\s*<row r="(\\d+)"${ATTRIBUTES}(/?)>`, 'y');
const CELL = new RegExp(
  `<c r="([A-Z]+)\\d+"(?: s="\\d+")?(?: t="(\\w+)")?(?: s="\\d+")?(?: ?/>|>(?:(?:${FORMULA})?<v>([^<&\\s]+)</v>|<is>${TEXT}</is>)?</c>)`,
  'y',
);
const RUN = `<r>(?:<rPr>(?:<\\w+${ATTRIBUTES} ?/>)*</rPr>)?${TEXT}</r>`;
const PHONETIC = `<rPh${ATTRIBUTES}>${TEXT}</rPh>|<phoneticPr${ATTRIBUTES}/>`;
const STRING = new RegExp(`\\s*<si>(?:${TEXT}|((?:${RUN})+))(?:${PHONETIC})*</si>`, 'y');

/** The texts of a cell's attributes and children. */
export interface RawCell {
  address: string | undefined;
  type: string | undefined;
  value: string | undefined;
  inline: string | undefined;
  formula: string | undefined;
}

/** Returns the XML without the rows that it has taken. */
export function takePlainRows(
  xml: Text,
  take: (cells: RawCell[], number: string) => void,
  step?: () => Work,
): Work<Text> {
  return takeItems(xml, /<sheetData>/, step, (piece, from) => {
    const row = matchAt(ROW, piece, from);
    if (!row) return from;
    const cells: RawCell[] = [];
    let at = ROW.lastIndex;
    for (let cell; !row[2] && (cell = matchAt(CELL, piece, at)); at = CELL.lastIndex) {
      cells.push({
        address: cell[1],
        type: cell[2],
        value: cell[3],
        inline: cell[4] && unescaped(cell[4]),
        formula: undefined,
      });
    }
    if (!row[2] && !piece.startsWith('</row>', at)) return from;
    take(cells, row[1]);
    return row[2] ? at : at + '</row>'.length;
  });
}

/** Returns the XML without the shared strings that it has taken. */
export function takePlainStrings(xml: Text, take: (text: string) => void): Work<Text> {
  return takeItems(xml, new RegExp(`<sst${ATTRIBUTES}>`), undefined, (piece, from) => {
    const item = matchAt(STRING, piece, from);
    if (!item) return from;
    take(unescaped(item[1] ?? item[2].replace(/<[^>]*>/g, '')));
    return STRING.lastIndex;
  });
}

/** `takeItem` returns the end of the item at a place in a piece, or else that place. */
function* takeItems(
  xml: Text,
  parent: RegExp,
  step: (() => Work) | undefined,
  takeItem: (piece: string, from: number) => number,
): Work<Text> {
  const head = xml.slice(0, LONGEST_HEAD);
  const tag = parent.exec(head);
  // It could be in a comment.
  if (!tag || head.slice(0, tag.index).includes('<!')) return xml;
  const start = tag.index + tag[0].length;
  let end = start;
  for (let at = -1; at !== 0; end += at, yield) {
    const piece = xml.slice(end, end + CHARACTERS_AT_A_TIME);
    at = 0;
    for (let next; (next = takeItem(piece, at)) > at;) at = next;
    if (step) yield* step();
  }
  return without(xml, start, end);
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}
