import type { Cartesian3 } from 'cesium';
import { bindText, byId, input, onSubmit } from '../dom.js';
import { Marks } from '../map/marks.js';
import { type Sketch, toLonLat, trace } from '../map/sketch.js';
import { effect, signal } from '../signal.js';
import { keepDrawing, written } from '../storage.js';
import { wordsFor } from '../text/faults.js';
import { text } from '../text/index.js';
import type { Workspace } from '../workspace.js';

export function setUpZoneDrawing(workspace: Workspace, sketch: Sketch): void {
  const marks = new Marks(workspace.scene);
  /** Drawn, and waiting for its heights. */
  const outline = signal<Cartesian3[] | undefined>(undefined);

  byId('draw-zone').onclick = async () => {
    outline.set(undefined);
    outline.set(await sketch.draw('ring'));
    input('zone-upper').focus();
  };

  async function add(points: Cartesian3[]): Promise<void> {
    const { airspace } = workspace.source();
    let number = 1;
    while (airspace.get(`mine-${number}`)) number++;
    outline.set(undefined);
    try {
      const id = await airspace.add({
        id: `mine-${number}`,
        name: text().myZone(number),
        geometry: { type: 'Polygon', coordinates: [points.map(toLonLat)] },
        lower: input('zone-lower').valueAsNumber,
        upper: input('zone-upper').valueAsNumber,
        reference: workspace.reference,
        color: '#a78bfa',
        properties: { drawn: true },
      });
      keepDrawing(workspace.source());
      await written();
      workspace.chosen.set(id);
      byId('draw-zone').focus();
    } catch (error) {
      outline.set(points);
      byId('zone-error').textContent = wordsFor(error);
      input('zone-upper').focus();
    }
  }
  onSubmit('new-zone', () => void add(outline()!));

  bindText('zone-reference', () => text().heightsFrom(text()[workspace.reference]));
  effect(() => {
    workspace.source();
    outline.set(undefined);
  });
  effect(() => {
    byId('new-zone').hidden = !outline();
    byId('zone-error').textContent = '';
    marks.clear();
    trace(marks, outline() ?? [], true);
  });
}
