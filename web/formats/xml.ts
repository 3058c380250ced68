// XML as a plain tree. Entities that a file declares are never expanded or fetched: they stay as they are written.

import { Parser } from 'saxen';
import { GridError, messageOf, shown } from '../error.js';
import type { Text } from './long-text.js';
import type { Work } from './work.js';

const CHARACTERS_AT_A_TIME = 32_768;
const MOST_ELEMENTS = 5_000_000;
const DEEPEST = 200;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ' };
const NO_CHILDREN: XmlElement[] = [];

export function unescaped(text: string): string {
  if (!text.includes('&')) return text;
  return text.replace(/&(amp|lt|gt|quot|apos|nbsp|#\d{1,7}|#x[\da-fA-F]{1,6});/g, (whole, name: string) => {
    if (name[0] !== '#') return ENTITIES[name];
    const code = Number(`0${name.slice(1)}`);
    return code <= 0x10ffff ? String.fromCodePoint(code) : whole;
  });
}

export class XmlElement {
  children = NO_CHILDREN;
  /** As it stands, in an element without children. */
  text = '';

  /** `name` has no namespace prefix. */
  constructor(
    readonly name: string,
    private readonly attributes: Record<string, string>,
  ) {}

  /** By its name with its prefix. */
  attribute(name: string): string | undefined {
    const value = this.attributes[name];
    return typeof value === 'string' ? unescaped(value) : undefined;
  }

  child(name: string): XmlElement | undefined {
    return this.children.find((child) => child.name === name);
  }

  /** The trimmed text of a child. */
  textOf(name: string): string | undefined {
    return this.child(name)?.text.trim();
  }

  /** The elements of that name at any depth, but not those within them. */
  findAll(name: string, found: XmlElement[] = []): XmlElement[] {
    for (const child of this.children) {
      if (child.name === name) found.push(child);
      else child.findAll(name, found);
    }
    return found;
  }
}

/** The root element. One for which `take` returns true, as it is closed, is left out of the tree. */
export function* parseXml(text: Text, take?: (element: XmlElement) => boolean): Work<XmlElement> {
  const document = new XmlElement('', {});
  const open = [document];
  /** For each open element, how many were kept when it began. */
  const keptBefore: number[] = [];
  let [kept, closed] = [0, 0];
  const parser = new Parser();
  parser.on('openTag', (name, attributes) => {
    keptBefore.push(kept++);
    if (open.push(new XmlElement(name.slice(name.indexOf(':') + 1), attributes())) > DEEPEST || kept > MOST_ELEMENTS) {
      throw new GridError('too-large', `The XML has more than ${MOST_ELEMENTS} elements, or ${DEEPEST} levels.`, {
        what: 'values',
        limit: MOST_ELEMENTS,
      });
    }
  });
  parser.on('text', (piece) => {
    const element = open[open.length - 1];
    if (element.children === NO_CHILDREN) element.text += unescaped(piece);
  });
  parser.on('cdata', (piece) => (open[open.length - 1].text += piece));
  parser.on('closeTag', () => {
    const [element, before, parent] = [open.pop()!, keptBefore.pop()!, open[open.length - 1]];
    closed++;
    if (take?.(element)) kept = before;
    else if (parent.children === NO_CHILDREN) parent.children = [element];
    else parent.children.push(element);
  });

  try {
    for (let start = 0, length = CHARACTERS_AT_A_TIME; start < text.length; yield) {
      const [next, closedBefore] = [text.indexOf('<', start + length), closed];
      parser.write(text.slice(start, (start = next < 0 ? text.length : next)));
      // The parser reads an unfinished section again with each piece.
      length = closed === closedBefore ? 2 * length : CHARACTERS_AT_A_TIME;
    }
    parser.end();
    if (document.children.length !== 1) throw new Error('it needs one root element');
  } catch (cause) {
    if (cause instanceof GridError) throw cause;
    const path = open
      .slice(1)
      .map((element) => element.name + (element.child('name') ? ` ${shown(element.textOf('name'))}` : ''));
    const place = path.length > 0 ? `, in ${path.slice(-6).join(' > ')}` : '';
    throw new GridError('invalid-file', `The XML is broken or cut short: ${messageOf(cause)}${place}.`, {
      cause,
      problem: 'broken',
      format: 'XML',
      path,
    });
  }
  return document.children[0];
}
