import { GridError } from '../error.js';

/** Something that holds memory or workers. Destroying it destroys what it made, and a second time does nothing. */
export abstract class Resource {
  readonly #name: string;
  readonly #cleanUps = new Set<() => void>();
  #destroyed = false;

  /** @internal */
  protected constructor(name: string, owner?: Resource) {
    this.#name = name;
    if (owner) this.own(owner.own(() => this.destroy()));
  }

  /** Reactive frameworks leave objects with a tag of their own unwrapped. */
  get [Symbol.toStringTag](): string {
    return this.#name;
  }

  isDestroyed(): boolean {
    return this.#destroyed;
  }

  destroy(): void {
    this.#destroyed = true;
    for (const release of [...this.#cleanUps].reverse()) release();
  }

  /**
   * Has `cleanUp` run once: when this is destroyed, or when the function returned is called. The latest runs first.
   * @internal
   */
  own(cleanUp: () => void): () => void {
    const release = (): void => {
      if (this.#cleanUps.delete(release)) cleanUp();
    };
    this.#cleanUps.add(release);
    return release;
  }

  /** @internal */
  checkAlive(): void {
    if (this.#destroyed) throw new GridError('destroyed', `This ${this.#name} has been destroyed.`);
  }
}
