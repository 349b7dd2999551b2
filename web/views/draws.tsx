import type { JSX } from "preact";
import type { DrawsProps } from "../draws/views/main.js";
import { useAnswer } from "../parts/answer.js";
import { Fault } from "../parts/fault.js";

let styled: Promise<unknown> | undefined;

function loadStyle(): Promise<unknown> {
  return new Promise((onload, reject) => {
    const onerror = (): void => {
      reject(new Error("The style is missing."));
    };
    document.head.append(
      Object.assign(document.createElement("link"), { rel: "stylesheet", href: "draws.css", onload, onerror }),
    );
  });
}

/** Making and watching one-off draws, whose code only those fetch who do so. */
export function LazyDraws(props: DrawsProps): JSX.Element {
  const { value, error } = useAnswer(
    () => Promise.all([import("../draws/views/main.js"), (styled ??= loadStyle())]),
    [],
  );
  if (error !== undefined) return <Fault text="This part of the page could not be loaded. Reload it." />;
  if (value === undefined) return <progress aria-label="Loading" />;
  const [{ DrawsView }] = value;
  return <DrawsView {...props} />;
}
