/** A small draw whose every result has a chance that is worked out without the draw's own code. */
export interface Trial<Input = unknown> {
  name: string;
  input: Input;
  /** By the result's spelling. */
  chances: ReadonlyMap<string, number>;
}
