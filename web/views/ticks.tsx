import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { withCommas } from "../../src/core/counts.js";
import { at } from "../../src/core/list.js";
import { Table } from "../parts/table.js";
import { Unanchored } from "../parts/unanchored.js";
import type { TicketView, TickView } from "../worker/ticks.js";

/** A row for each ticket. A group's first has its name and its spread of ratings. */
function rowsOf({
  groups,
  backfills,
  timedOut,
}: TickView): { group: string; side: string; ticket: TicketView; spread: string }[] {
  const served = groups.flatMap((sides, group) => {
    const ratings = sides.flat().map(({ rating }) => rating);
    const spread = String(Number((Math.max(...ratings) - Math.min(...ratings)).toFixed(3)));
    const isFill = group < backfills.length;
    // A running match may get nobody on its first side.
    const first = sides.flat()[0];
    return sides.flatMap((tickets, side) =>
      tickets.map((ticket, place) => ({
        ticket,
        group: ticket === first ? `${group + 1}${isFill ? " (backfill)" : ""}` : "",
        side: sides.length > 1 && place === 0 ? `side ${side + 1}` : "",
        spread: ticket === first && !isFill ? spread : "",
      })),
    );
  });
  return [...served, ...timedOut.map((ticket) => ({ ticket, group: "Timed out", side: "", spread: "" }))];
}

export function Ticks({
  ticks,
  me,
  anchoredThrough,
}: {
  ticks: readonly TickView[];
  me: string | undefined;
  anchoredThrough: number | null;
}): JSX.Element {
  const [index, setIndex] = useState(0);
  useEffect(() => {
    const mine = ticks.findLastIndex(({ groups, timedOut }) =>
      [...groups.flat(2), ...timedOut].some(({ player }) => player === me),
    );
    if (mine !== -1) setIndex(mine);
  }, [me]);
  const tick = at(ticks, index);
  const rows = useMemo(() => rowsOf(tick), [tick]);
  const mine = rows.findIndex(({ ticket }) => ticket.player === me);
  return (
    <section class="card">
      <h2>The ticks</h2>
      <p class="quiet">
        At each tick the queue forms its matches or teams. These are the ticks in which something happened, as your
        browser replayed them. Tick {withCommas(tick.tick)} was at {new Date(tick.at).toLocaleString()}, in chunk{" "}
        {tick.chunk}.<Unanchored chunk={tick.chunk} anchoredThrough={anchoredThrough} />
      </p>
      <div class="beside">
        <Table
          label="Ticks"
          header={["Tick", "Time", "Formed", "Timed out"]}
          columns="4rem minmax(0, 1fr) 4.5rem 4rem"
          count={ticks.length}
          row={(row) => [
            withCommas(at(ticks, row).tick),
            new Date(at(ticks, row).at).toLocaleTimeString(),
            withCommas(at(ticks, row).groups.length),
            withCommas(at(ticks, row).timedOut.length),
          ]}
          selected={index}
          onSelect={setIndex}
        />
        {tick.policyError === null ? (
          <Table
            key={index}
            label={`Tick ${tick.tick}`}
            header={["Match or team", "Player", "Rating", "Waited", "Spread"]}
            columns="7.5rem minmax(6rem, 1fr) repeat(3, 4.8rem)"
            count={rows.length}
            row={(row) => {
              const { group, side, ticket, spread } = at(rows, row);
              return [
                [group, side].filter(Boolean).join(", "),
                ticket.player,
                String(ticket.rating),
                `${ticket.waited.toFixed(1)} s`,
                spread,
              ];
            }}
            selected={mine === -1 ? undefined : mine}
          />
        ) : (
          <p class="fault">The policy failed, and everybody kept waiting. {tick.policyError}</p>
        )}
      </div>
    </section>
  );
}
