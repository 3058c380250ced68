import type { Context, PickId } from './internals.js';

/** What `scene.pick` and `drillPick` give for each zone. Ids are made when a pick first comes near a zone. */
export class PickIds {
  readonly #ids = new Map<string, PickId>();
  /** `drillPick` hides what it has found, to see what is behind. */
  readonly #hidden = new Set<string>();

  constructor(private readonly primitive: object) {}

  isHidden(id: string): boolean {
    return this.#hidden.has(id);
  }

  colorOf(context: Context, id?: string): number[] {
    if (!id || this.#hidden.has(id)) return [0, 0, 0, 0];
    const pickId = this.#ids.get(id) ?? context.createPickId({ primitive: this.primitive, id });
    this.#ids.set(id, pickId);
    return pickId.color.toBytes();
  }

  /** As the attributes of one of a `Primitive`'s instances. */
  attributesOf(id: string): { show: Uint8Array } {
    const hidden = this.#hidden;
    return {
      get show() {
        return Uint8Array.of(hidden.has(id) ? 0 : 1);
      },
      set show(value) {
        hidden[value[0] ? 'delete' : 'add'](id);
      },
    };
  }

  keepOnly(exists: (id: string) => boolean): void {
    for (const [id, pickId] of this.#ids) {
      if (exists(id)) continue;
      pickId.destroy();
      this.#ids.delete(id);
    }
  }
}
