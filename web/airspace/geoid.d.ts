// What scripts/generated/geoid.mjs makes.

declare module 'build:geoid' {
  export const DEGREES: number,
    PER_DEGREE: number,
    SIDE: number,
    COLUMNS: number,
    ROWS: number,
    FIRST_CHARACTER: number;
  /** Row by row from the south-west. */
  export const pieces: (() => Promise<{ default: string }>)[];
}
