// Finds or installs the browsers that tests and benchmarks run in.
import { existsSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { attempt, runPackage, step, which } from './shell.mjs';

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
