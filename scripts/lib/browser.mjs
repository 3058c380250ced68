// Finds or installs the browsers that tests and benchmarks run in.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { attempt, runPackage, step, stop, which } from './shell.mjs';

/**
 * Installs Debian packages, where that needs no password.
 * @param {string[]} packages
 */
export function installWithApt(packages) {
  if (!which('apt-get') || process.getuid?.() !== 0) return false;
  step(`Installing ${packages.join(', ')}`);
  const env = { DEBIAN_FRONTEND: 'noninteractive' };
  attempt('apt-get', ['update', '-qq'], env);
  return attempt('apt-get', ['install', '-qq', '-y', '--no-install-recommends', ...packages], env);
}

export function chromiumPath() {
  const find = () =>
    process.env.CHROME_BIN ??
    which('google-chrome', 'chromium', 'chromium-browser') ??
    (existsSync(chromium.executablePath()) ? chromium.executablePath() : undefined);
  if (!find() && !installWithApt(['chromium', 'fonts-noto-cjk']))
    runPackage('playwright-core', ['install', 'chromium']);
  return find();
}

/**
 * Headless, with a software rasteriser, so that pixels are the same on every machine.
 * @param {string[]} [flags]
 */
export function launchChromium(flags = []) {
  const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', ...flags];
  return chromium.launch({ executablePath: chromiumPath(), args });
}

const MAC_FIREFOX = '/Applications/Firefox.app/Contents/MacOS/firefox';

/** On Linux, Firefox has WebGL only with a display, even when headless. */
const needsDisplay = process.platform === 'linux' && !process.env.DISPLAY;

export const hasDisplay = () => !needsDisplay || which('Xvfb');

/** For a browser that draws with Mesa's software rasteriser. */
export async function displayEnvironment() {
  return { ...process.env, LIBGL_ALWAYS_SOFTWARE: '1', ...(needsDisplay && { DISPLAY: await startDisplay() }) };
}

export function firefoxPath() {
  const find = () =>
    process.env.FIREFOX_BIN ?? which('firefox-esr', 'firefox') ?? (existsSync(MAC_FIREFOX) ? MAC_FIREFOX : undefined);
  const isComplete = () => find() && hasDisplay();
  const packages = ['firefox-esr', 'xvfb', 'libgl1', 'libegl1', 'libgl1-mesa-dri'];
  if (!isComplete()) installWithApt(packages);
  if (!isComplete()) stop(`Firefox is needed: set FIREFOX_BIN, or on Debian install ${packages.join(' ')}.`);
  return find();
}

/** Driven by Puppeteer, since Playwright drives only a Firefox of its own making. */
export async function launchFirefox() {
  const executablePath = firefoxPath();
  const { launch } = await import('puppeteer-core');
  const env = await displayEnvironment();
  return launch({ browser: 'firefox', executablePath, env, extraPrefsFirefox: { 'webgl.force-enabled': true } });
}

/** A display on a free number, which lasts as long as this process. */
async function startDisplay() {
  const server = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp'], { stdio: ['ignore', 'pipe', 'ignore'] });
  process.once('exit', () => server.kill());
  const [number] = await once(server.stdout, 'data', { signal: AbortSignal.timeout(60_000) });
  /** @type {import('node:net').Socket} */ (server.stdout).unref();
  server.unref();
  return `:${String(number).trim()}`;
}
