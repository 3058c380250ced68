import { type Cartesian3, Color, Material, PointPrimitiveCollection, PolylineCollection, type Scene } from 'cesium';

/** Lines and dots on the map, which are removed together. */
export class Marks {
  readonly #lines = new PolylineCollection();
  readonly #dots = new PointPrimitiveCollection();

  constructor(private readonly scene: Scene) {
    scene.primitives.add(this.#lines);
    scene.primitives.add(this.#dots);
  }

  line(positions: Cartesian3[], color: string, width: number): void {
    const material = Material.fromType(Material.ColorType, { color: Color.fromCssColorString(color) });
    this.#lines.add({ positions, material, width });
    this.scene.requestRender();
  }

  dot(position: Cartesian3, color: string, pixelSize: number): void {
    const outline = { outlineColor: Color.BLACK, outlineWidth: 1, disableDepthTestDistance: Infinity };
    this.#dots.add({ position, pixelSize, color: Color.fromCssColorString(color), ...outline });
    this.scene.requestRender();
  }

  clear(): void {
    this.#lines.removeAll();
    this.#dots.removeAll();
    this.scene.requestRender();
  }
}
