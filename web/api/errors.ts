/** The values in an error's message. docs/errors.md says which come with each code and problem. */
export interface ErrorDetails {
  /** Which of its code's causes it is, where the code has several. It is as stable as the code. */
  problem?: string;
  /** The property, column or argument that is at fault, and what it holds. */
  name?: string;
  value?: unknown;
  /** A second property, which the first does not go with. */
  other?: { name: string; value: unknown };
  /** Where in a file. They count from 1. */
  line?: number;
  column?: number;
  row?: number;
  /** Where in a list. It counts from 0. */
  index?: number;
  /** What there is too much of, and the most that there may be. */
  what?: string;
  limit?: number;
  [field: string]: unknown;
}
