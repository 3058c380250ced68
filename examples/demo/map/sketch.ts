import { type Cartesian3, Cartographic, Math as CesiumMath, type Scene } from 'cesium';
import { byId } from '../dom.js';
import { foldPanels } from '../panels/tabs.js';
import { effect, signal } from '../signal.js';
import { text } from '../text/index.js';
import type { LonLat } from '../workspace.js';
import { Marks } from './marks.js';

/** `'ends'` is two places, and is finished by the second. */
type Shape = 'ring' | 'line' | 'ends';

interface Drawing {
  shape: Shape;
  points: Cartesian3[];
  end(points?: Cartesian3[]): void;
}

export function toLonLat(point: Cartesian3): LonLat {
  const { longitude, latitude } = Cartographic.fromCartesian(point);
  return [CesiumMath.toDegrees(longitude), CesiumMath.toDegrees(latitude)];
}

export function trace(marks: Marks, points: Cartesian3[], isRing: boolean): void {
  if (points.length > 1) marks.line(isRing && points.length > 2 ? [...points, points[0]] : points, '#6cb6ff', 2);
  for (const point of points) marks.dot(point, '#ffffff', 7);
}

/** Lets the visitor draw on the ground, point by point. */
export class Sketch {
  readonly #drawing = signal<Drawing | undefined>(undefined);

  constructor(scene: Scene) {
    const marks = new Marks(scene);
    effect(() => {
      const drawing = this.#drawing();
      byId('sketch').hidden = !drawing;
      byId('globe').classList.toggle('drawing', Boolean(drawing));
      marks.clear();
      if (!drawing) return;
      const { points, shape } = drawing;
      trace(marks, points, shape === 'ring');
      byId('sketch-undo').hidden = byId('sketch-finish').hidden = shape === 'ends';
      byId('sketch-hint').textContent =
        shape === 'ends' ? text().clickEnds[points.length] : text().sketch(points.length);
      byId<HTMLButtonElement>('sketch-finish').disabled = points.length < (shape === 'ring' ? 3 : 2);
    });
    byId('sketch-undo').onclick = () => this.#change((points) => points.slice(0, -1));
    byId('sketch-cancel').onclick = () => this.cancel();
    byId('sketch-finish').onclick = () => this.#drawing()?.end(this.#drawing()?.points);
    byId('map').addEventListener('keydown', ({ key }) => key === 'Escape' && this.cancel());
  }

  get isActive(): boolean {
    return this.#drawing() !== undefined;
  }

  /** Resolves to the points, or to nothing if the visitor gives up. */
  draw(shape: Shape): Promise<Cartesian3[] | undefined> {
    this.cancel();
    const opener = document.activeElement as HTMLElement | null;
    foldPanels(true);
    byId('globe').focus();
    return new Promise((resolve) => {
      const end = (points?: Cartesian3[]) => {
        this.#drawing.set(undefined);
        foldPanels(false);
        opener?.focus();
        resolve(points);
      };
      this.#drawing.set({ shape, points: [], end });
    });
  }

  add(point: Cartesian3 | undefined): void {
    // A double click is one point.
    this.#change((points) => (!point || points.at(-1)?.equalsEpsilon(point, 0, 0.01) ? points : [...points, point]));
  }

  cancel(): void {
    this.#drawing()?.end();
  }

  #change(change: (points: Cartesian3[]) => Cartesian3[]): void {
    const drawing = this.#drawing();
    if (!drawing) return;
    const points = change(drawing.points);
    if (drawing.shape === 'ends' && points.length === 2) drawing.end(points);
    else this.#drawing.set({ ...drawing, points });
  }
}
