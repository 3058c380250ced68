// Writes XML, in which text stays text.

export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';
export const KML_NAMESPACE = 'http://www.opengis.net/kml/2.2';
export const KML_TYPE = 'application/vnd.google-earth.kml+xml';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\r': '&#13;' };
/** With the characters that XML 1.0 cannot hold at all. */
const SPECIAL = /[&<>"\r]|[^\t\n -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

export function escaped(text: string): string {
  return text.replace(SPECIAL, (character) => ENTITIES[character] ?? '\uFFFD');
}

/** Without an exponent, which some readers do not take. */
export function decimal(number: number): string {
  return Math.abs(number) < 1e-6 ? `${Number(number.toFixed(6))}` : `${number}`;
}

/** An element for each member that is not undefined. An object becomes elements within it. */
export function elements(members: object, prefix = ''): string {
  let xml = '';
  for (const [name, value] of Object.entries(members) as [string, string | number | object | undefined][]) {
    if (value === undefined) continue;
    const content =
      typeof value === 'object' ? elements(value, prefix) : typeof value === 'number' ? decimal(value) : escaped(value);
    xml += `<${prefix}${name}>${content}</${prefix}${name}>`;
  }
  return xml;
}

/** KML's, of the values that are not undefined or null. Objects and lists are written as JSON. */
export function extendedData(values: object): string {
  let xml = '';
  for (const [name, given] of Object.entries(values) as [string, unknown][]) {
    const value = typeof given === 'object' ? JSON.stringify(given) : `${given as string}`;
    if (given != null) xml += `<Data name="${escaped(name)}">${elements({ value })}</Data>`;
  }
  return xml && `<ExtendedData>${xml}</ExtendedData>`;
}
