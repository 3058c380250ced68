// Frame times on the visitor's own GPU.
import type { Scene } from 'cesium';
import { bindText, byId, element } from '../dom.js';
import { contextOf } from '../map/figures.js';
import { showFault } from '../notice.js';
import { settings } from '../settings.js';
import { effect, signal } from '../signal.js';
import { number } from '../text/format.js';
import { text } from '../text/index.js';
import type { Workspace } from '../workspace.js';

const CASES = ['mapAlone', 'shell', 'boxes'] as const;
/** Each case runs this long, and for this many frames, at least. */
const [DURATION_MS, FRAMES] = [1500, 5];

interface Timing {
  name: (typeof CASES)[number];
  drawn: number;
  /** Milliseconds, in ascending order. */
  times: number[];
}

/** From the start of a frame until the GPU has finished it, so that the display's refresh rate plays no part. */
function timeFrame(scene: Scene): Promise<number> {
  const gl = contextOf(scene);
  const finish = () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  return new Promise((resolve) => {
    let start = 0;
    const removers = [
      scene.preRender.addEventListener(() => (start = performance.now())),
      scene.postRender.addEventListener(() => {
        if (start === 0) return;
        finish();
        resolve(performance.now() - start);
        for (const remove of removers) remove();
      }),
    ];
    scene.requestRender();
  });
}

async function* measure({ scene, source }: Workspace, stop: AbortSignal): AsyncIterable<Timing> {
  const { primitive } = source();
  // Nothing may change the picture meanwhile.
  const controls = [byId('map'), byId('scenes'), byId('tab-speed').parentElement!];
  for (const control of controls) control.inert = true;
  try {
    for (const name of CASES) {
      primitive.show = name !== 'mapAlone';
      primitive.setOptions({ style: name === 'boxes' ? 'cells' : 'shell' });
      await Promise.race([primitive.settled(), new Promise((resolve) => (stop.onabort = resolve))]);
      // The first frame also waits for those before it.
      await timeFrame(scene);
      const times: number[] = [];
      for (const end = performance.now() + DURATION_MS; times.length < FRAMES || performance.now() < end;) {
        if (stop.aborted) return;
        times.push(await timeFrame(scene));
      }
      yield { name, drawn: primitive.show ? primitive.stats.activeCells : 0, times: times.sort((a, b) => a - b) };
    }
  } finally {
    for (const control of controls) control.inert = false;
    primitive.show = true;
    if (!primitive.isDestroyed()) primitive.setOptions({ style: settings.style() });
  }
}

function rowOf({ name, drawn, times }: Timing): HTMLElement {
  const percentile = (share: number) => `${number(times[Math.ceil(share * times.length) - 1], 1)} ms`;
  const cells = [number(drawn), percentile(0.5), percentile(0.95)].map((figure) => element('td', {}, figure));
  return element('tr', {}, element('th', { scope: 'row' }, text()[name]), ...cells);
}

export function setUpMeasuring(workspace: Workspace): void {
  const { grid, scene } = workspace;
  const running = signal<AbortController | undefined>(undefined);
  const timings = signal<Timing[]>([]);

  byId('measure').onclick = async () => {
    if (running()) return running()!.abort();
    running.set(new AbortController());
    timings.set([]);
    try {
      for await (const timing of measure(workspace, running()!.signal)) timings.set([...timings(), timing]);
    } catch (error) {
      showFault(error);
    }
    running.set(undefined);
  };

  bindText('measure', () => (running() ? text().cancel : text().measure));
  bindText('build-hint', () => text().buildHint[grid.threading]);
  effect(() => {
    Object.assign(byId('measure-progress'), { hidden: !running(), value: (timings().length + 0.5) / CASES.length });
    byId('timings').hidden = byId('gpu').hidden = timings().length === 0;
    byId('timing-rows').replaceChildren(...timings().map(rowOf));
    if (timings().length === 0) return;
    const gl = contextOf(scene);
    const name = gl.getParameter(
      gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER,
    ) as string;
    byId('gpu').textContent = text().gpu(name, `${gl.drawingBufferWidth} × ${gl.drawingBufferHeight}`);
  });
}
