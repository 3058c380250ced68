// The dBASE table of a shapefile.

import { damaged } from './bytes.js';
import type { JsonObject } from './fields.js';
import { inEncoding, isEncoding } from './text.js';
import type { Work } from './work.js';

const CODE_PAGES: Record<string, string> = {
  936: 'gbk',
  54936: 'gb18030',
  950: 'big5',
  932: 'shift_jis',
  949: 'euc-kr',
  65001: 'utf-8',
};
/** Language drivers that stand for GBK. Programs write the Western ones whatever the text. */
const GBK_DRIVERS = [0x4d, 0x7a];
const [SPACE, DELETED, END_OF_HEADER] = [0x20, 0x2a, 0x0d];

/** That of a .cpg file, such as "UTF-8", "936" or "ANSI 1252". */
function labelOf(cpg: string): string | undefined {
  const page = /^(?:ansi|oem|cp)? ?(\d+)$/i.exec(cpg)?.[1];
  const label = page
    ? (CODE_PAGES[page] ?? (page.startsWith('8859') ? `iso-8859-${page.slice(4)}` : `windows-${page}`))
    : cpg;
  return isEncoding(label) ? label : undefined;
}

/** A record that was deleted is undefined. */
export function parseDbf(bytes: Uint8Array, cpg = '', encoding?: string): Work<(JsonObject | undefined)[]> {
  const driver = GBK_DRIVERS.includes(bytes[29]) ? 'gbk' : undefined;
  const named = labelOf(cpg.trim());
  return inEncoding(named ? [named, encoding] : ['UTF-8', encoding ?? driver], (label) => recordsOf(bytes, label));
}

function* recordsOf(bytes: Uint8Array, encoding: string): Work<(JsonObject | undefined)[]> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  function textAt(start: number, width: number): string {
    let end = start;
    let isAscii = true;
    for (; end < start + width && bytes[end] !== 0; end++) isAscii &&= bytes[end] < 0x80;
    const isFull = end >= start + width - 1 && bytes[end - 1] !== SPACE;
    const field = bytes.subarray(start, end);
    if (isAscii) return String.fromCharCode.apply(null, field as unknown as number[]).trim();
    // A text that fills its field may have been cut within a character, which a stream leaves out.
    return (
      isFull ? new TextDecoder(encoding, { fatal: true }).decode(field, { stream: true }) : decoder.decode(field)
    ).trim();
  }

  if (bytes.length < 32) throw damaged('the .dbf has no header');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [count, headerSize, recordSize] = [view.getUint32(4, true), view.getUint16(8, true), view.getUint16(10, true)];
  const columns = [];
  let offset = 1;
  for (let at = 32; at + 32 <= headerSize && bytes[at] !== END_OF_HEADER; at += 32) {
    columns.push({ name: textAt(at, 11), type: String.fromCharCode(bytes[at + 11]), offset, width: bytes[at + 16] });
    offset += bytes[at + 16];
  }
  if (!(offset <= recordSize) || headerSize + count * recordSize > bytes.length) throw damaged('the .dbf is too short');

  const records: (JsonObject | undefined)[] = [];
  for (let start = headerSize; records.length < count; start += recordSize) {
    const record: JsonObject = {};
    for (const { name, type, offset, width } of columns) record[name] = valueOf(textAt(start + offset, width), type);
    records.push(bytes[start] === DELETED ? undefined : record);
    yield;
  }
  return records;
}

function valueOf(text: string, type: string): unknown {
  if (type === 'L') return /^[TY]/i.test(text) ? true : /^[FN]/i.test(text) ? false : null;
  if (type !== 'N' && type !== 'F') return text;
  const number = Number(text.replace(',', '.'));
  return text === '' || Number.isNaN(number) ? null : number;
}
