import type { JSX } from "preact";

/** In place of a draw that is not open yet, or cannot be. */
export function Opening({ error }: { error: string | undefined }): JSX.Element {
  return error === undefined ? (
    <section class="card narrow">
      <h1>Opening the draw…</h1>
      <progress aria-label="Opening the draw" />
    </section>
  ) : (
    <section class="card narrow" role="alert">
      <h1>This draw cannot be opened</h1>
      <p>{error}</p>
    </section>
  );
}
