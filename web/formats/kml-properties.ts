// What a Placemark says of itself, beside its geometry.

import type { JsonObject } from './fields.js';
import { NAMES } from './names.js';
import { unescaped, type XmlElement } from './xml.js';

const LONGEST_DESCRIPTION = 200_000;
const LONGEST_NAME = 40;

/** Its name and description, its ExtendedData, and the pairs in its description where that data has none. */
export function propertiesOf(placemark: XmlElement): JsonObject {
  const [name, description] = [placemark.textOf('name'), placemark.textOf('description')];
  const data = placemark.child('ExtendedData')?.children.flatMap(pairsInData) ?? [];
  return {
    ...(description && objectOf(pairsInHtml(description.slice(0, LONGEST_DESCRIPTION)))),
    ...(description && { description }),
    ...objectOf(data),
    ...(name && { name }),
  };
}

/** A name that comes again with another value has `_` added, so that two limits are seen to disagree. */
function objectOf(pairs: string[][]): JsonObject {
  const values = new Map<string, string>();
  for (const [name, value] of pairs) {
    if (name && value && value !== '<Null>')
      values.set(values.has(name) && values.get(name) !== value ? `${name}_` : name, value);
  }
  return Object.fromEntries(values);
}

function pairsInData(element: XmlElement): string[][] {
  if (element.name === 'Data') return [[element.attribute('name') ?? '', element.textOf('value') ?? '']];
  if (element.children.length > 0) return element.children.flatMap(pairsInData);
  return [[element.name === 'SimpleData' ? (element.attribute('name') ?? '') : element.name, element.text.trim()]];
}

function isLimitName(name: string): boolean {
  return [NAMES.lower, NAMES.upper].some(({ value, qualified }) => value.matches(name) || qualified.matches(name));
}

/** From rows of two cells, from a row under a row of headings, and from lines such as "Upper limit: 1000 FT MSL". */
function pairsInHtml(html: string): string[][] {
  const linesOf = (cell: string) =>
    unescaped(cell.replace(/<\/?(?:br|p|div|li|h\d)\b[^<>]*>/gi, '\n').replace(/<[^<>]*>/g, ''))
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean);
  const pairs: string[][] = [];
  let headings: string[] = [];
  for (const row of html.split(/<\/?tr\b[^<>]*>/i)) {
    const [outside, ...cells] = row.split(/<t[dh]\b[^<>]*>/i).map(linesOf);
    const texts = cells.map((lines) => lines.join(' '));
    const isName = (text: string) => text.length <= LONGEST_NAME && !/[:：]./.test(text);
    if (cells.length > 1 && !/<td\b/i.test(row)) headings = texts;
    else if (cells.length === 2 && isName(texts[0]) && !headings.some(isLimitName)) {
      pairs.push([texts[0].replace(/\s*[:：]$/, ''), texts[1]]);
    } else if (cells.length > 1 && cells.length === headings.length)
      texts.forEach((text, i) => pairs.push([headings[i], text]));
    else {
      for (const line of [outside, ...cells].flat().flatMap((text) => text.split(/[;；]/))) {
        const [, name, value] = /^\s*(\p{L}[^:：=]{0,39})[:：=](?!\/\/)(.*)$/u.exec(line) ?? [];
        if (name) pairs.push([name.trim(), value.trim()]);
      }
    }
  }
  return pairs;
}

/** The colours of a document's styles, in CSS and without their opacity. */
export class Styles {
  readonly #colors = new Map<string | undefined, string | undefined>();
  /** From each StyleMap to its normal style. */
  readonly #links = new Map<string | undefined, string | undefined>();

  /** Takes note of a Style or a StyleMap, and of nothing else. */
  add(element: XmlElement): void {
    const { name } = element;
    if (name !== 'Style' && name !== 'StyleMap') return;
    const url = `#${element.attribute('id')}`;
    const normal = element.children.find((pair) => pair.textOf('key') === 'normal');
    this.#colors.set(url, colorOf(normal?.child('Style') ?? element));
    this.#links.set(url, normal?.textOf('styleUrl'));
  }

  colorOf(placemark: XmlElement): string | undefined {
    const url = placemark.textOf('styleUrl');
    return colorOf(placemark.child('Style')) ?? this.#colors.get(url) ?? this.#colors.get(this.#links.get(url));
  }
}

function colorOf(style: XmlElement | undefined): string | undefined {
  const color = (style?.child('PolyStyle') ?? style?.child('LineStyle'))?.textOf('color') ?? '';
  const [, blue, green, red] = /^#?\w\w([\da-f]{2})([\da-f]{2})([\da-f]{2})$/i.exec(color) ?? [];
  return red && `#${red}${green}${blue}`.toLowerCase();
}
