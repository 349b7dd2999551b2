import { useEffect, useRef, useState } from "preact/hooks";
import { VerifierClient } from "../client.js";
import type { Link } from "../link.js";
import type { Wait } from "../wait.js";

export interface Errand {
  /** Present while it is under way. */
  wait: Wait | undefined;
  /** Ends any earlier one. A result that holds the worker keeps it alive. If it is stopped, it never settles. */
  run: <Result extends object>(link: Link, work: (verifier: VerifierClient) => Promise<Result>) => Promise<Result>;
  stop: () => void;
}

/** Work in a worker of its own, so that the one which answers for the shown result is left alone. */
export function useErrand(): Errand {
  const [wait, setWait] = useState<Wait>();
  const running = useRef<VerifierClient>(undefined);
  function stop(): void {
    running.current?.stop();
    running.current = undefined;
    setWait(undefined);
  }
  useEffect(() => stop, []);

  const run: Errand["run"] = async (link, work) => {
    stop();
    const verifier = (running.current = new VerifierClient());
    try {
      const result = await verifier.watch(work(verifier), link, setWait);
      if ("verifier" in result) running.current = undefined;
      return result;
    } finally {
      stop();
    }
  };
  return { wait, run, stop };
}
