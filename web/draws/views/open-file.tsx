import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAnswer } from "../../parts/answer.js";
import { useDraws } from "../client.js";
import { nowInSeconds } from "../times.js";
import { Draw, type DrawProps } from "./draw.js";
import { Opening } from "./opening.js";

export function OpenFile({
  file,
  ...rest
}: { file: Blob } & Pick<DrawProps, "relay" | "seen" | "player">): JSX.Element {
  const [draws, [openedAt]] = [useDraws(), useState(nowInSeconds)];
  const { value: summary, error } = useAnswer(() => draws.call("open", undefined, file), []);
  return summary ? <Draw {...{ draws, summary, openedAt }} {...rest} /> : <Opening error={error} />;
}
