import type { Cartesian3 } from 'cesium';
import { bindText, byId, input, messageOf, onSubmit } from '../dom.js';
import { Marks } from '../map/marks.js';
import { type Sketch, toLonLat, trace } from '../map/sketch.js';
import { effect, signal } from '../signal.js';
import { text } from '../text/index.js';
import type { Workspace } from '../workspace.js';

export function setUpZoneDrawing(workspace: Workspace, sketch: Sketch): void {
  const marks = new Marks(workspace.scene);
  /** Drawn, and waiting for its heights. */
  const outline = signal<Cartesian3[] | undefined>(undefined);
  let made = 0;

  byId('draw-zone').onclick = async () => {
    outline.set(undefined);
    outline.set(await sketch.draw({ isRing: true }));
    input('zone-upper').focus();
  };

  async function add(points: Cartesian3[]): Promise<void> {
    outline.set(undefined);
    try {
      const id = await workspace.source().airspace.add({
        name: text().myZone(made + 1),
        geometry: { type: 'Polygon', coordinates: [points.map(toLonLat)] },
        lower: input('zone-lower').valueAsNumber,
        upper: input('zone-upper').valueAsNumber,
        reference: workspace.reference,
        color: '#a78bfa',
        properties: { drawn: true },
      });
      made++;
      workspace.refresh();
      workspace.chosen.set(id);
      byId('draw-zone').focus();
    } catch (error) {
      outline.set(points);
      byId('zone-error').textContent = messageOf(error);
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
