/** Reading that yields, every millisecond or more often, where it may be paused. `Pacer.run` does it. */
export type Work<T = void> = Generator<void, T, void>;
