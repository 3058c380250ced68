import { once } from 'node:events';
import { createServer } from 'node:http';
import sirv from 'sirv';

/**
 * Serves a folder to this machine alone. If the port is taken, another is used.
 * @param {string} folder
 * @param {{ port?: number, isolated?: boolean }} [options] `isolated` sends the headers that allow shared memory
 */
export async function serve(folder, { port = 0, isolated = false } = {}) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    if (isolated) response.setHeader('Cross-Origin-Opener-Policy', 'same-origin');
    if (isolated) response.setHeader('Cross-Origin-Embedder-Policy', 'require-corp');
    files(request, response);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening').catch(() =>
    once(server.listen(0, '127.0.0.1'), 'listening'),
  );
  const address = /** @type {import('node:net').AddressInfo} */ (server.address());
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${address.port}`, close };
}
