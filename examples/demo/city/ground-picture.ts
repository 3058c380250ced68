// The map under the city, painted in code: shaded hills, the river, the streets, the runway and the city's limit.
import { ImageryLayer, Rectangle, SingleTileImageryProvider } from 'cesium';
import { effect } from '../signal.js';
import type { Workspace } from '../workspace.js';
import { BLOCK, isBuiltUp, LOTS_EACH_WAY, placeOfLot } from './buildings.js';
import { heightOf, lonLatOf, type Place, RIVER_WIDTH, riverNorthAt } from './land.js';
import { OUTSKIRTS, RUNWAY } from './zones.js';

/** Metres from the middle to each side. */
const HALF = 10_000;
const [PIXELS, SHADED_PIXELS] = [2048, 320];
const [PLAIN, HILL] = [
  [20, 28, 40],
  [44, 72, 62],
];

const canvasOf = (side: number) =>
  Object.assign(document.createElement('canvas'), { width: side, height: side }).getContext('2d', {
    willReadFrequently: true,
  })!;

/** Lit from the north-west. */
function shadedHills(): HTMLCanvasElement {
  const step = (2 * HALF) / SHADED_PIXELS;
  const image = new ImageData(SHADED_PIXELS, SHADED_PIXELS);
  for (let i = 0; i < SHADED_PIXELS ** 2; i++) {
    const [east, north] = [
      ((i % SHADED_PIXELS) + 0.5) * step - HALF,
      HALF - (Math.floor(i / SHADED_PIXELS) + 0.5) * step,
    ];
    const height = heightOf([east, north]);
    const light = 1 + (heightOf([east + 20, north - 20]) - height) / 20;
    const green = Math.min(height / 160, 1);
    image.data.set([...PLAIN.map((plain, c) => (plain + green * (HILL[c] - plain)) * light), 255], 4 * i);
  }
  const context = canvasOf(SHADED_PIXELS);
  context.putImageData(image, 0, 0);
  return context.canvas;
}

function streets(): Place[][] {
  const stretches: Place[][] = [];
  for (let a = -LOTS_EACH_WAY; a <= LOTS_EACH_WAY; a += BLOCK) {
    for (let b = -LOTS_EACH_WAY; b < LOTS_EACH_WAY; b += BLOCK) {
      stretches.push([placeOfLot(a, b), placeOfLot(a, b + BLOCK)], [placeOfLot(b, a), placeOfLot(b + BLOCK, a)]);
    }
  }
  return stretches.filter((ends) => ends.every(isBuiltUp));
}

function paint(): string {
  const context = canvasOf(PIXELS);
  context.drawImage(shadedHills(), 0, 0, PIXELS, PIXELS);
  const scale = PIXELS / (2 * HALF);
  context.setTransform(scale, 0, 0, -scale, PIXELS / 2, PIXELS / 2);
  const stroke = (lines: Place[][], strokeStyle: string, lineWidth: number) => {
    Object.assign(context, { strokeStyle, lineWidth, lineJoin: 'round' }).beginPath();
    for (const line of lines) line.forEach((place, i) => context[i === 0 ? 'moveTo' : 'lineTo'](...place));
    context.stroke();
  };
  const river = Array.from({ length: 201 }, (_, i) => (i / 100 - 1) * HALF);
  stroke(streets(), '#2c394d', 22);
  stroke([river.map((east) => [east, riverNorthAt(east)])], '#16395c', RIVER_WIDTH);
  stroke([RUNWAY], '#8a96a8', 60);
  stroke([[...OUTSKIRTS, OUTSKIRTS[0]]], '#2a8f68', 35);

  // It fades into the plain map round it.
  const fade = context.createRadialGradient(0, 0, 0.75 * HALF, 0, 0, HALF);
  fade.addColorStop(0, '#000');
  fade.addColorStop(1, '#0000');
  Object.assign(context, { globalCompositeOperation: 'destination-in', fillStyle: fade });
  context.fillRect(-HALF, -HALF, 2 * HALF, 2 * HALF);
  return context.canvas.toDataURL();
}

export function showGroundPicture({ scene, source }: Workspace): void {
  effect((stale) => {
    if (source().name !== 'city') return;
    const rectangle = Rectangle.fromDegrees(...lonLatOf([-HALF, -HALF]), ...lonLatOf([HALF, HALF]));
    const layer = ImageryLayer.fromProviderAsync(SingleTileImageryProvider.fromUrl(paint(), { rectangle }));
    scene.imageryLayers.add(layer);
    stale.onabort = () => scene.imageryLayers.remove(layer);
  });
}
