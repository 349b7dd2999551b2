import type { JSX } from "preact";
import type { TicketView } from "../worker/ticks.js";

export function hasPlayer(sides: readonly TicketView[][], player: string | undefined): boolean {
  return sides.some((side) => side.some((ticket) => ticket.player === player));
}

/** A match or a team, each side in a box of its own. A running match may get nobody on one of its sides. */
export function Sides({ sides, me }: { sides: readonly TicketView[][]; me: string | undefined }): JSX.Element {
  return (
    <div class="sides">
      {sides.map(
        (tickets, side) =>
          tickets.length > 0 && (
            <div class="side">
              {sides.length > 1 && <small>Side {side + 1}</small>}
              <ul>
                {tickets.map(({ player, rating, waited }) => (
                  <li>
                    <bdi class={player === me ? "me" : undefined}>{player}</bdi>{" "}
                    <small>
                      {rating}, waited {waited.toFixed(1)}&nbsp;s
                    </small>
                  </li>
                ))}
              </ul>
            </div>
          ),
      )}
    </div>
  );
}
