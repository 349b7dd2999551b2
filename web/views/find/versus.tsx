import type { ComponentChildren, JSX } from "preact";

/** Two names of more characters would not fit on a phone's first screen in large type. */
const LONG = 32;

/** A player and their opponent, who is null for the bye. */
export function Versus({
  player,
  opponent,
  children,
}: {
  player: string;
  opponent: string | null;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class="versus">
      <p class={player.length + (opponent?.length ?? 0) > LONG ? "long" : undefined}>
        <bdi class="me">{player}</bdi> <span class="quiet">{opponent === null ? "has" : "against"}</span>{" "}
        <bdi data-opponent>{opponent ?? "the bye"}</bdi>
      </p>
      {children && <p class="quiet">{children}</p>}
    </div>
  );
}
