import type { Airspace } from '../airspace/airspace.js';
import type { Appearance, ViewOptions } from '../api/view.js';
import { badValue, GridError } from '../error.js';
import { BaseRenderer } from '../viewer/base-renderer.js';
import type { MapProjection, Pixel } from '../viewer/native.js';
import { exaggerationOf, type MapLibreMap, type RenderInput, webMapOf } from './internals.js';
import { MapSurface } from './surface.js';

export interface GridLayerOptions extends Omit<ViewOptions, 'exaggeration'>, Appearance {
  /** The layer's id in the map's style. It cannot change. Default: `'beidou-grid-1'`, and so on. */
  id?: string;
}

let layers = 0;

function refuseExaggeration(options: ViewOptions): void {
  if (options?.exaggeration === undefined) return;
  throw new GridError('invalid-option', 'A layer cannot have "exaggeration": it follows that of the map\'s terrain.');
}

/** An airspace on a MapLibre map: `map.addLayer(new GridLayer(airspace))`. */
export class GridLayer extends BaseRenderer<GridLayerOptions> {
  readonly id: string;
  readonly type = 'custom';
  readonly renderingMode = '3d';
  readonly #surface: MapSurface;
  #map?: MapLibreMap;
  #leave?: () => void;
  /** The id of the layer above this one. */
  #next?: string;
  #revision = -1;
  #wasAsked = false;

  constructor(airspace: Airspace, options: GridLayerOptions = {}) {
    const id = options?.id ?? `beidou-grid-${++layers}`;
    if (typeof id !== 'string') throw badValue('id', id, 'a string');
    refuseExaggeration(options);
    super('GridLayer', airspace, options, ['id']);
    this.id = id;
    this.#surface = new MapSurface(airspace, this.#repaint, (error) => this.isDestroyed() || this.view.report(error));
    this.own(() => {
      const map = this.#map;
      this.#leave?.();
      if (map?.getLayer(id)) map.removeLayer(id);
    });
  }

  override setOptions(changes: GridLayerOptions): void {
    if ((changes?.id ?? this.id) !== this.id) throw new GridError('invalid-option', "A layer's id cannot change.");
    refuseExaggeration(changes);
    super.setOptions(changes);
    this.#repaint();
  }

  /** MapLibre calls this. */
  onAdd(host: object, gl: WebGLRenderingContext | WebGL2RenderingContext): void {
    const map = host as MapLibreMap;
    if (this.isDestroyed()) return;
    if (this.#map && this.#map !== map)
      throw new GridError('invalid-option', 'The layer is on another map. Make a second.');
    if (!this.#map) this.#join(map, gl);
    this.#notePlace();
  }

  /** MapLibre calls this. */
  onRemove(_: object, gl: WebGLRenderingContext | WebGL2RenderingContext): void {
    // A map that loses its context drops its style, and loads it again when the context is back.
    if (!gl.isContextLost()) this.#leave?.();
  }

  /** MapLibre calls this. */
  render(_: object, input: object): void {
    const map = this.#map;
    if (!map) return;
    this.#wasAsked = true;
    const isReady = !this.show || this.#surface.follow(map);
    try {
      this.draw(
        ({ module }) => module.projectMap(webMapOf(map, input as RenderInput, this.#surface.height)),
        undefined,
        isReady,
      );
    } catch (error) {
      if (!(error instanceof GridError)) throw error;
      this.fail(error);
    }
    if (this.isDestroyed()) return;
    // What has just changed, such as a fleet, is likely to change again, and would else be drawn on every other frame.
    if (this.needsFrame || (this.groups.size > 0 && this.#revision !== this.revision)) map.triggerRepaint();
    this.#revision = this.revision;
  }

  /** @internal */
  protected onAnimationFrame(): void {
    if (this.needsFrame && this.#map?.getLayer(this.id)) this.#map.triggerRepaint();
  }

  /** @internal */
  protected override sightAt(point: Pixel): [Pixel, number] {
    const map = this.#map!;
    if (exaggerationOf(map) === 0) return [point, Infinity];
    const ground = map.unproject([point.x, point.y]);
    const height = map.queryTerrainElevation(ground) ?? 0;
    const depth = (this.projection as MapProjection).depthOf([ground.lng, ground.lat, height]);
    // For a point of the sky, the map gives a place on the horizon or behind the eye.
    return [point, depth > 0 ? 1.005 * depth : Infinity];
  }

  #join(map: MapLibreMap, gl: WebGLRenderingContext | WebGL2RenderingContext): void {
    const leave = () => {
      for (const listener of listeners) map.off(...listener);
      this.#map = this.#leave = undefined;
      this.detach();
    };
    const listeners = Object.entries({
      'style.load': this.#restorePlace,
      styledata: this.#notePlace,
      render: this.#afterFrame,
      moveend: this.#repaint,
      remove: leave,
    });
    for (const listener of listeners) map.on(...listener);
    this.#map = map;
    this.#leave = leave;
    if ('blitFramebuffer' in gl) this.attach(gl);
    else this.fail(new GridError('no-webgl2', 'It needs a map that uses WebGL2.'));
  }

  readonly #repaint = (): void => this.#map?.triggerRepaint();

  /** The style may hide the layer, by its visibility or its range of zooms. */
  readonly #afterFrame = (): void => {
    if (!this.#wasAsked && this.#map!.getLayer(this.id)) this.skip();
    this.#wasAsked = false;
  };

  readonly #notePlace = (): void => {
    const order = this.#map!.getLayersOrder();
    if (order.includes(this.id)) this.#next = order[order.indexOf(this.id) + 1];
  };

  /** A new style either lacks the layer, or may have its own layers on top of it. */
  readonly #restorePlace = (): void => {
    const map = this.#map!;
    const next = this.#next !== undefined && map.getLayer(this.#next) ? this.#next : undefined;
    if (map.getLayer(this.id)) map.moveLayer(this.id, next);
    else map.addLayer(this, next);
  };
}
