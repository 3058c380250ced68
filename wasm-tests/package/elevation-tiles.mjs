// Elevation tiles for tests, as PNG files.
import { crc32, deflateSync } from 'node:zlib';

const SIZE = 256;

/** A plateau at 1,000 m with a ridge of 1,600 m along 39.02° north. South of 38° it is a sea, 500 m deep. */
export const elevationAt = (lat) => (lat < 38 ? -500 : Math.abs(lat - 39.02) < 0.002 ? 1600 : 1000);

const ENCODINGS = { terrarium: (metres) => (metres + 32768) * 256, mapbox: (metres) => (metres + 10000) * 10 };

function chunk(type, data) {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

/** Answers for /ENCODING/Z/X/Y.png, up to zoom 14. */
export function elevationTiles(request, response) {
  const [, encoding, z, , y] = request.url.split(/[/.]/);
  if (z > 14) return response.writeHead(404).end();
  const rows = Array.from({ length: SIZE }, (_, row) => {
    const northing = Math.PI * (1 - (2 * (Number(y) + (row + 0.5) / SIZE)) / 2 ** z);
    const pixel = Buffer.alloc(3);
    pixel.writeUIntBE(ENCODINGS[encoding](elevationAt((Math.atan(Math.sinh(northing)) * 180) / Math.PI)), 0, 3);
    return Buffer.concat([Buffer.of(0), Buffer.alloc(3 * SIZE, pixel)]);
  });
  const header = Buffer.of(0, 0, SIZE >> 8, 0, 0, 0, SIZE >> 8, 0, 8, 2, 0, 0, 0);
  const chunks = [chunk('IHDR', header), chunk('IDAT', deflateSync(Buffer.concat(rows))), chunk('IEND', Buffer.of())];
  response.writeHead(200, { 'Content-Type': 'image/png' });
  response.end(Buffer.concat([Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'), ...chunks]));
}
