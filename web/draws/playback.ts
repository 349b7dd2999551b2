import { useEffect, useState } from "preact/hooks";

export const SPEEDS = { Slow: 5_000, Steady: 2_500, Fast: 800, Rush: 200 };
export type Speed = keyof typeof SPEEDS;

/** A rush takes this many steps at most, however many balls there are. */
const STEPS_OF_A_RUSH = 100;

/** So that a draw of any size is over in a few minutes unless its watcher says otherwise. */
function usualSpeed(balls: number): Speed {
  return balls <= 64 ? "Steady" : balls <= 256 ? "Fast" : "Rush";
}

export interface Playback {
  /** How many balls are out. */
  shown: number;
  /** Whether the last ball has had its moment too. */
  isComplete: boolean;
  isPlaying: boolean;
  speed: Speed;
  setPlaying: (isPlaying: boolean) => void;
  setSpeed: (speed: Speed) => void;
  next: () => void;
  showAll: () => void;
  restart: () => void;
}

/** `balls` is undefined until the beacon comes. */
export function usePlayback(balls: number | undefined): Playback {
  const [[step, setStep], [isPlaying, setPlaying], [chosen, setSpeed]] = [
    useState(0),
    useState(true),
    useState<Speed>(),
  ];
  const [count, speed] = [balls ?? 0, chosen ?? usualSpeed(balls ?? 0)];
  const isComplete = balls !== undefined && step > count;
  useEffect(() => {
    if (balls === undefined || !isPlaying || isComplete) return undefined;
    const stride = speed === "Rush" ? Math.ceil(count / STEPS_OF_A_RUSH) : 1;
    const timer = setInterval(() => {
      // Whoever is in another tab misses nothing.
      if (!document.hidden) setStep((before) => before + Math.max(stride, 1));
    }, SPEEDS[speed]);
    return () => {
      clearInterval(timer);
    };
  }, [balls, isPlaying, isComplete, speed]);
  return {
    ...{ shown: Math.min(step, count), isComplete, isPlaying, speed, setPlaying, setSpeed },
    next() {
      if (balls === undefined) return;
      setPlaying(false);
      setStep((before) => before + 1);
    },
    showAll() {
      if (balls !== undefined) setStep(count + 1);
    },
    restart() {
      setStep(0);
    },
  };
}
