// Waits for a round's beacon. It goes by the clock at each tick and by no long timer, which a sleeping tab would hold up.
import { useEffect, useState } from "preact/hooks";
import type { DrawsClient } from "./client.js";
import { nowInSeconds } from "./times.js";
import { pauseFor, secondsLeft, startWatch, type Watch, withAnswer } from "./watch.js";
import type { Summary } from "./worker/draws.js";

const TICK_MS = 250;

/** For this long after its time only the round is asked for. Then the relays are asked what they have instead. */
const PATIENCE = 5;

export interface Waiting {
  watch: Watch;
  /** A relay's, or one that the reader gave, has been checked. A file's has not. */
  beacon: { signature: string; at: number } | undefined;
  fault: string | undefined;
  give: (signature: string) => void;
}

/** A new array of relays is asked at once. */
export function useBeacon(draws: DrawsClient, summary: Summary, openedAt: number, relays: readonly string[]): Waiting {
  const { round, signature: inFile } = summary;
  const [watch, setWatch] = useState(() => startWatch(round, openedAt));
  const [beacon, setBeacon] = useState(inFile === null ? undefined : { signature: inFile, at: nowInSeconds() });
  const [fault, setFault] = useState<string>();
  const give = (signature: string): void => {
    setBeacon((had) => had ?? { signature, at: nowInSeconds() });
  };

  useEffect(() => {
    if (beacon || relays.length === 0) return undefined;
    const stop = new AbortController();
    let [known, askedAt, nextAt, isAsking] = [watch, 0, 0, false];

    async function ask(): Promise<string | undefined> {
      const left = secondsLeft(known, nowInSeconds());
      if (left <= 0) {
        const signature = await draws.call("signatureFrom", relays);
        if (signature !== undefined || (left > -PATIENCE && known.answer)) return signature;
      }
      const latest = await draws.call("latestRound", relays);
      if (stop.signal.aborted) return undefined;
      setWatch((known = withAnswer(known, nowInSeconds(), latest)));
      return latest !== undefined && latest >= round ? draws.call("signatureFrom", relays) : undefined;
    }

    async function tick(): Promise<void> {
      // A clock that was set back must not put the next question off.
      if (isAsking || (nowInSeconds() < nextAt && nowInSeconds() >= askedAt)) return;
      isAsking = true;
      try {
        const signature = await ask();
        setFault(undefined);
        if (signature !== undefined) give(signature);
      } catch (error) {
        setFault((error as Error).message);
      }
      askedAt = nowInSeconds();
      [nextAt, isAsking] = [askedAt + pauseFor(secondsLeft(known, askedAt)), false];
    }

    const timer = setInterval(() => void tick(), TICK_MS);
    addEventListener("online", () => (nextAt = 0), { signal: stop.signal });
    void tick();
    return () => {
      stop.abort();
      clearInterval(timer);
    };
  }, [relays, beacon]);

  return { watch, beacon, fault, give };
}

/** The clock, anew at each of its seconds. */
export function useNow(): number {
  const [now, setNow] = useState(() => Math.floor(nowInSeconds()));
  useEffect(() => {
    const timer = setInterval(() => {
      setNow(Math.floor(nowInSeconds()));
    }, TICK_MS);
    return () => {
      clearInterval(timer);
    };
  }, []);
  return now;
}
