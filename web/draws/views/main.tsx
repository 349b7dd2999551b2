import type { JSX } from "preact";
import { NewDraw } from "./new-draw.js";
import { OpenFile } from "./open-file.js";
import { OpenLink } from "./open-link.js";

export interface DrawsProps {
  /** To make a draw, to open a link, or to open a commitment's file. */
  task: { visit: number } | { hash: string } | { file: Blob; seen?: string; player?: string };
}

export function DrawsView({ task }: DrawsProps): JSX.Element {
  if ("visit" in task) return <NewDraw visit={task.visit} />;
  return "hash" in task ? <OpenLink hash={task.hash} /> : <OpenFile {...task} />;
}
