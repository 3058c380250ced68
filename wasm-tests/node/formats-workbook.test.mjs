// The usual forms of a workbook are read by patterns. The XML parser, which a comment calls in, is their oracle.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readAll, withLimits, zipOf } from '../fixtures/formats/support.mjs';

const NOTES = [
  't="s"><v>4</v></c>',
  's="2" t="s"><v>5</v></c>',
  't="s" s="2"><v>6</v></c>',
  's="3"/>',
  't="b"><v>1</v></c>',
  't="str"><f t="shared" si="0"/><v>x</v></c>',
  '><f>1+1</f><v>2</v></c>',
  't="inlineStr"><is><t xml:space="preserve"> a &amp; b </t></is></c>',
];
const STRINGS = [
  ...['lon', 'lat', 'radius', 'note'].map((name) => `<t>${name}</t>`),
  '<t>1 &lt; 2_x0041_</t><phoneticPr fontId="1"/>',
  '<r><t>天</t></r><r><rPr><b/><sz val="11"/></rPr><t>津 &amp;</t></r><rPh sb="0" eb="1"><t>guide</t></rPh>',
  '<t><![CDATA[</si>]]></t>',
];

function workbookOf(notes, comment) {
  const header = [...'ABCD'].map((column, i) => `<c r="${column}1" t="s"><v>${i}</v></c>`).join('');
  const rows = notes.map((note, i) => {
    const cells = [117, 39, 100 + i].map((value, column) => `<c r="${'ABC'[column]}${2 * i + 2}"><v>${value}</v></c>`);
    const last = `<c r="D${2 * i + 2}"${note.startsWith('>') ? '' : ' '}${note}`;
    return `<row r="${2 * i + 2}" spans="1:4" x14ac:dyDescent="0.25">${cells.join('')}${last}</row>\n<row r="${2 * i + 3}"/>`;
  });
  return zipOf({
    'xl/workbook.xml': '<workbook><sheets><sheet name="Zones" r:id="a"/></sheets></workbook>',
    'xl/_rels/workbook.xml.rels': '<Relationships><Relationship Id="a" Target="worksheets/a.xml"/></Relationships>',
    'xl/sharedStrings.xml': `${comment}<sst count="7">${STRINGS.map((item) => `<si>${item}</si>`).join('')}</sst>`,
    'xl/worksheets/a.xml': `${comment}<worksheet><sheetData><row r="1">${header}</row>${rows.join('')}</sheetData></worksheet>`,
  });
}

test('a workbook reads the same by patterns as by the parser, and where it changes from one to the other', async () => {
  const usual = Array.from({ length: 400 }, (_, i) => NOTES[i % NOTES.length]);
  const notes = [...usual, '><f>NOW()</f></c>', ...NOTES];
  const zones = await readAll(workbookOf(notes, ''), withLimits);
  assert.deepEqual(zones, await readAll(workbookOf(notes, '<!-- <sst><sheetData> -->'), withLimits));
  assert.deepEqual(
    zones.slice(392, 401).map(({ properties }) => properties.note),
    ['1 < 2A', '天津 &', '</si>', undefined, true, 'x', 2, 'a & b', '=NOW()'],
  );
});
