import { useEffect, useRef } from "preact/hooks";

/** Takes a file that is dropped anywhere on the page. */
export function useDrop(onFile: (file: File) => void): void {
  const latest = useRef(onFile);
  latest.current = onFile;
  useEffect(() => {
    const stop = new AbortController();
    const options = { signal: stop.signal };
    addEventListener(
      "dragover",
      (event) => {
        event.preventDefault();
      },
      options,
    );
    addEventListener(
      "drop",
      (event) => {
        const [file] = event.dataTransfer?.files ?? [];
        if (file === undefined) return;
        event.preventDefault();
        latest.current(file);
      },
      options,
    );
    return () => {
      stop.abort();
    };
  }, []);
}
