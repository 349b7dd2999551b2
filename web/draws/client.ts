import { useEffect, useState } from "preact/hooks";
import { WorkerClient } from "../client.js";
import type { Draws } from "./worker/draws.js";

export type DrawsClient = WorkerClient<Draws>;

/** A worker that ends with its view. */
export function useDraws(): DrawsClient {
  const [draws] = useState(() => new WorkerClient<Draws>("draws.js"));
  useEffect(
    () => () => {
      draws.stop();
    },
    [draws],
  );
  return draws;
}
