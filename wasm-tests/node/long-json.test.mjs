// `JSON.parse` is the oracle.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { Random } from './random.mjs';

const entryPoints = [fileURLToPath(new URL('../../web/formats/long-json.ts', import.meta.url))];
const { outputFiles } = await build({ entryPoints, format: 'esm', write: false });
const { parseLongJson } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);

it('parses long lists and objects, within one another, as JSON.parse does, and a little at a time', () => {
  const random = new Random(3);
  const space = () => random.among(['', '', ' ', '\r\n\t']);
  const leaves = ['null', '-1.5e3', '"a,]}\\"[{"', '"\\\\"', '"巡检"', '[]', '{ }', '[[1,2],{"a":[3]}]'];
  const nameOf = (i) => random.among([`"k${i}"`, `"k${i}"`, `"${i % 50}"`, '"__proto__"', '",["']);
  function textOf(size) {
    if (size < 2) return random.among(leaves);
    const [isList, count] = [random.among([true, false]), Math.min(size, random.among([1, 2, 3, 40, size]))];
    const member = (_, i) =>
      `${space()}${isList ? '' : `${nameOf(i)}${space()}:`}${textOf(Math.floor(size / count))}${space()}`;
    const members = Array.from({ length: count }, member).join();
    return isList ? `[${members}]` : `{${members}}`;
  }
  const decoder = new TextDecoder();
  for (let round = 0; round < 12; round++) {
    const text = ` ${textOf(60_000)}\n`;
    const steps = parseLongJson(new TextEncoder().encode(text), (bytes) => {
      assert.ok(bytes.length < text.length / 2);
      return decoder.decode(bytes);
    });
    let step;
    while (!(step = steps.next()).done);
    assert.equal(JSON.stringify(step.value), JSON.stringify(JSON.parse(text)));
  }
});
