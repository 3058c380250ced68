import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import {
  collection,
  ellipsoid,
  feature,
  gridError,
  limits,
  readAll,
  readOne,
  readVolumes,
  triangle,
  zipOf,
} from '../fixtures/formats/support.mjs';

const file = collection(feature({ ...limits, name: '天津' }));
const text = JSON.stringify(file, null, 2);

test('the sample loads', async () => {
  const volumes = await readVolumes(await readFile(new URL('../../examples/tianjin-six.geojson', import.meta.url)), {});
  assert.equal(volumes.map((volume) => volume.sourceId).join(''), 'ABCDEF');
  const { lower, upper, color } = volumes[0].zone;
  assert.deepEqual([lower, upper, color], [ellipsoid(0), ellipsoid(2000), '#e5484d']);
});

test('a file reads the same however it was saved or handed over', async () => {
  const utf16 = () => Buffer.from(`\uFEFF${text}`, 'utf16le');
  const forms = {
    text,
    'text with a mark and CRLF': `\uFEFF${text.replaceAll('\n', '\r\n')}`,
    'UTF-8 with a mark': Buffer.from(`\uFEFF${text}`),
    'UTF-16LE': utf16(),
    'UTF-16BE': utf16().swap16(),
    gzip: gzipSync(text),
    zip: zipOf({ 'a/zones.json': text, '__MACOSX/a/._zones.json': '', 'readme.txt': 'Hello' }),
    Blob: new Blob([text]),
    ArrayBuffer: new TextEncoder().encode(text).buffer,
    'part of a buffer': Buffer.from(`xx${text}xx`).subarray(2, -2),
    'one feature': file.features[0],
    'a list of features': file.features,
  };
  const expected = await readAll(file);
  for (const [name, data] of Object.entries(forms)) assert.deepEqual(await readAll(data), expected, name);
});

test('a bare geometry is a feature, and an empty collection has none', async () => {
  assert.equal((await readOne(triangle, { zone: () => limits })).geometry, triangle);
  assert.deepEqual(await readAll(collection()), []);
});

test('bytes that are not text are refused with the cause', async () => {
  const [before, after] = text.split('天津').map((part) => Buffer.from(part));
  const gbk = Buffer.concat([before, Buffer.from('ccecbdf2', 'hex'), after]);
  await assert.rejects(readAll(gbk), gridError('invalid-file', /not UTF-8.*encoding: 'gbk'/));
  for (const data of [gbk, Buffer.from(text)]) assert.equal((await readOne(data, { encoding: 'gbk' })).name, '天津');
  await assert.rejects(readAll(gbk, { encoding: 'chinese!' }), gridError('invalid-option', /encoding/));
  await assert.rejects(readAll(Buffer.from('{"a":1}', 'utf16le')), gridError('invalid-file', /UTF-16 without/));
  await assert.rejects(readAll(gzipSync(text).subarray(0, 40)), gridError('invalid-file', /cut short/));
});

test('a file that is too large is refused before it is read', async () => {
  const huge = Object.defineProperty(new Blob([text]), 'size', { value: 501e6 });
  await assert.rejects(readAll(huge), gridError('too-large', /500 MB/));
});

test('broken JSON is named by line and column', async () => {
  const cases = [
    ['{\n  "a": [1, 2,]\n}', /line 2, column 14: unexpected "]/],
    ['{\r\n"a": 1,\r\n}', /line 3, column 1/],
    ['{"a": NaN}', /line 1, column 7/],
    ['{"a" 1}', /line 1, column 6/],
    ['{"a\\"": [{}, []], "b": "\\x"}', /line 1, column 25/],
    ['{"a": [1}', /line 1, column 9/],
    ['{}\n{}', /line 2, column 1/],
    ['{"a": [1,\n', /line 2, column 1: it ends too early/],
  ];
  for (const [broken, place] of cases) await assert.rejects(readAll(broken), gridError('invalid-file', place));
});

test('other formats are named', async () => {
  const cases = [
    ['<?xml version="1.0"?>\n<gpx></gpx>', /GPX.*readRoutes/],
    ['<?xml version="1.0"?>\n<aixm></aixm>', /XML/],
    [Buffer.from('0000270a0000', 'hex'), /shapefile/],
    [Buffer.from('d0cf11e0a1b11ae1', 'hex'), /\.xls /],
    [zipOf({ 'a.geojson': text, 'b.geojson': text }), /several/],
    [zipOf({ 'photo.jpg': '' }), /no zone file/],
    [{ type: 'Topology' }, /TopoJSON/],
    [{ geometryType: 'esriGeometryPolygon', features: [] }, /Esri/],
  ];
  for (const [data, name] of cases) await assert.rejects(readAll(data), gridError('unsupported-format', name));
});

test('what is no zone file says what it is', async () => {
  const cases = [
    [' \n', /empty/],
    ['data/zones.geojson', /name of a file/],
    ['<!DOCTYPE html><title>404</title>', /HTML/],
    [{ error: 'expired' }, /"error"/],
    [[1, 2], /\[1, 2]/],
    ['null', /null/],
    [undefined, /undefined/],
  ];
  for (const [data, cause] of cases) await assert.rejects(readAll(data), gridError('invalid-file', cause));
});

test('a malformed feature fails alone', async () => {
  const malformed = [
    null,
    7,
    feature(limits, null),
    feature(null, { type: 'LineString', coordinates: [] }),
    feature(limits, { type: 'GeometryCollection', geometries: [] }),
    { identifier: 'X', geometry: [] },
    { identifier: 'Y', geometry: [null] },
  ];
  const volumes = await readVolumes(collection(...malformed, feature(limits)), {});
  assert.deepEqual(
    volumes.map((volume) => volume.index),
    [0, 1, 2, 3, 4, 5, 6, 7],
  );
  assert.ok(volumes.pop().zone);
  for (const { fault } of volumes) assert.equal(fault.code, 'invalid-geometry');
});

test('ids come from the feature, or else from its properties', async () => {
  const features = [
    { ...feature({ id: 'inner' }), id: 0 },
    feature({ ID: 'a' }),
    feature({ id: 'a' }),
    feature({ id: '' }),
  ];
  const volumes = await readVolumes(features, {});
  assert.deepEqual(
    volumes.map((volume) => volume.sourceId),
    ['0', 'a', 'a', undefined],
  );
});

test('a crs must be degrees on WGS 84 or its like', async () => {
  const crs = (name) => ({ type: 'name', properties: { name } });
  for (const name of ['urn:ogc:def:crs:OGC:1.3:CRS84', 'EPSG:4326', 'urn:ogc:def:crs:EPSG:6.6:4490']) {
    await readAll({ ...file, crs: crs(name) });
  }
  for (const name of ['urn:ogc:def:crs:EPSG::3857', 'EPSG:4214', 'EPSG:24326', 'GCJ-02']) {
    const refusal = gridError('unsupported-format', new RegExp(name));
    await assert.rejects(readVolumes({ ...file, crs: crs(name) }, {}), refusal);
    await assert.rejects(readAll([feature(limits, { ...triangle, crs: crs(name) })]), refusal);
  }
  await readAll({ ...file, crs: crs('GCJ-02') }, { datum: 'gcj02' });
});
