// Reads the list again whenever the form changes. One reading runs at a time, and only the latest order waits for it.
import { useEffect, useState } from "preact/hooks";
import type { DrawsClient } from "./client.js";
import type { Preview } from "./worker/draws.js";
import type { Order } from "./worker/preparing.js";

const TYPING_PAUSE_MS = 300;

export interface Previewed {
  preview?: Preview;
  fault?: string;
  /** Whether they are of the form as it stands. Only then does the worker hold what is shown. */
  isCurrent: boolean;
  /** Differs for each reading. */
  serial: number;
}

export function usePreview(draws: DrawsClient, order: Order | undefined): Previewed {
  const [read, setRead] = useState<Omit<Previewed, "isCurrent"> & { order?: Order }>({ serial: 0 });
  const [isBusy, setBusy] = useState(false);
  useEffect(() => {
    if (order === undefined || order === read.order || isBusy) return undefined;
    const timer = setTimeout(() => {
      setBusy(true);
      void draws
        .call("prepare", order)
        .then(
          (preview) => ({ preview }),
          (error: unknown) => ({ fault: (error as Error).message }),
        )
        .then((answer) => {
          setRead(({ serial }) => ({ ...answer, order, serial: serial + 1 }));
          setBusy(false);
        });
    }, TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
    };
  }, [order, isBusy]);
  return order === undefined ? { isCurrent: true, serial: 0 } : { ...read, isCurrent: read.order === order };
}
