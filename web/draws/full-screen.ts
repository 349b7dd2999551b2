import type { RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";

/** The element fills the window by its style, and the screen too where the browser allows it, as an iPhone does not. */
export function useFullScreen(element: RefObject<HTMLElement | null>): [isFull: boolean, toggle: () => void] {
  const [isFull, setFull] = useState(false);
  useEffect(() => {
    if (!isFull) return undefined;
    const stop = new AbortController();
    const leaveIf = (isLeaving: boolean): void => {
      if (isLeaving) setFull(false);
    };
    document.addEventListener(
      "fullscreenchange",
      () => {
        leaveIf(document.fullscreenElement === null);
      },
      { signal: stop.signal },
    );
    addEventListener(
      "keydown",
      ({ key }) => {
        leaveIf(key === "Escape");
      },
      { signal: stop.signal },
    );
    return () => {
      stop.abort();
      if (document.fullscreenElement) void document.exitFullscreen();
    };
  }, [isFull]);
  function toggle(): void {
    if (!isFull && document.fullscreenEnabled) element.current?.requestFullscreen().catch(() => undefined);
    setFull(!isFull);
  }
  return [isFull, toggle];
}
