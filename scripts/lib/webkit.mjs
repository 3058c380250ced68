// Safari's engine, as WebKitGTK has it, with as much of Playwright's interface as the tests use.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { displayEnvironment, hasDisplay, installWithApt } from './browser.mjs';
import { stop, which } from './shell.mjs';

export function webKitDriverPath() {
  const isComplete = () => which('WebKitWebDriver') && which('dbus-run-session') && hasDisplay();
  const packages = ['webkit2gtk-driver', 'dbus', 'xvfb', 'libgles2', 'libegl1', 'libgl1-mesa-dri'];
  if (!isComplete()) installWithApt(packages);
  if (!isComplete()) stop(`WebKitGTK is needed: on Debian install ${packages.join(' ')}.`);
  return /** @type {string} */ (which('WebKitWebDriver'));
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  await once(server.close(), 'close');
  return port;
}

/** WebDriver tells nothing of a page's errors, so the page keeps them, from now on. This ends once it has loaded. */
const KEEP_ERRORS = `const errors = (globalThis.keptErrors = []);
  addEventListener('error', (event) => errors.push(event.message));
  addEventListener('unhandledrejection', (event) => errors.push(String(event.reason)));
  console.error = (...parts) => errors.push(parts.join(' '));
  if (document.readyState === 'complete') arguments[0]();
  else addEventListener('load', () => arguments[0]());`;

/** It has one page at a time. */
export async function launchWebKit() {
  const port = await freePort();
  const env = await displayEnvironment();
  const driver = spawn('dbus-run-session', [webKitDriverPath(), `--port=${port}`], {
    env,
    stdio: 'ignore',
    detached: true,
  });
  // The whole group: the driver, its bus and the browser.
  const kill = () => driver.exitCode === null && process.kill(-Number(driver.pid));
  process.once('exit', kill);

  /** @type {(path: string, body?: object, method?: string) => Promise<any>} */
  const send = async (path, body, method = body ? 'POST' : 'GET') => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  };
  while (driver.exitCode === null && !(await send('/status').catch(() => false))) await sleep(50);
  const { sessionId } = await send('/session', { capabilities: { alwaysMatch: { timeouts: { script: 240_000 } } } });
  const session = `/session/${sessionId}`;

  function newPage() {
    /** @type {((error: Error) => void) | undefined} */
    let onError;
    return {
      on(/** @type {string} */ event, /** @type {(error: Error) => void} */ listener) {
        if (event === 'pageerror') onError = listener;
      },
      async goto(/** @type {string} */ url) {
        await send(`${session}/url`, { url });
        await send(`${session}/execute/async`, { script: KEEP_ERRORS, args: [] });
      },
      async evaluate(/** @type {Function} */ action, /** @type {unknown} */ argument) {
        const script = `const finish = (outcome) => arguments[0](JSON.stringify({ ...outcome, errors: keptErrors.splice(0) }));
          Promise.resolve(${JSON.stringify(argument)}).then(${action})
            .then((result) => finish({ result }), (error) => finish({ failure: String(error) }));`;
        const { result, failure, errors } = JSON.parse(await send(`${session}/execute/async`, { script, args: [] }));
        for (const message of errors) onError?.(new Error(message));
        if (failure) throw new Error(failure);
        return result;
      },
      async screenshot(/** @type {{ path: string }} */ { path }) {
        writeFileSync(path, await send(`${session}/screenshot`), 'base64');
      },
      close: () => send(`${session}/url`, { url: 'about:blank' }),
    };
  }

  async function close() {
    await send(session, undefined, 'DELETE').finally(kill);
    process.off('exit', kill);
  }
  return { newPage, close };
}
