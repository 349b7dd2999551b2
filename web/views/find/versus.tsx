import type { ComponentChildren, JSX } from "preact";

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
      <p>
        <bdi class="me">{player}</bdi> <span class="quiet">{opponent === null ? "has" : "against"}</span>{" "}
        <bdi data-opponent>{opponent ?? "the bye"}</bdi>
      </p>
      {children && <p class="quiet">{children}</p>}
    </div>
  );
}
