import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { withCommas } from "../../src/core/counts.js";
import { at } from "../../src/core/list.js";
import { Table } from "../parts/table.js";
import { Unanchored } from "../parts/unanchored.js";
import { Untrusted } from "../parts/untrusted.js";
import type { Outcome } from "../worker/outcome.js";
import type { TicketView, TickView } from "../worker/ticks.js";
import { hasPlayer, Sides } from "./sides.js";

/** Each match or team, and then each ticket that timed out. */
function rowsOf({ groups, timedOut }: TickView): TicketView[][][] {
  return [...groups, ...timedOut.map((ticket) => [[ticket]])];
}

function placesOf<Row>(rows: readonly Row[], isOwn: (row: Row) => boolean): number[] {
  return rows.flatMap((row, index) => (isOwn(row) ? index : []));
}

function titleOf({ groups, backfills }: TickView, row: number): ComponentChildren {
  const ratings = groups[row]?.flat().map(({ rating }) => rating);
  if (ratings === undefined) return "Timed out";
  const spread = Number((Math.max(...ratings) - Math.min(...ratings)).toFixed(3));
  return (
    <>
      {row + 1}
      <br />
      <small>{row < backfills.length ? "backfill" : `spread ${spread}`}</small>
    </>
  );
}

export function Ticks({ outcome, me }: { outcome: Outcome; me: string | undefined }): JSX.Element {
  const { ticks, anchoredThrough } = outcome;
  const own = useMemo(() => placesOf(ticks, (tick) => rowsOf(tick).some((sides) => hasPlayer(sides, me))), [ticks, me]);
  // By its number, since a new reading of the tape may start elsewhere.
  const [chosen, choose] = useState<number>();
  useEffect(() => {
    choose(undefined);
  }, [me]);
  const index =
    chosen === undefined
      ? (own.at(-1) ?? 0)
      : Math.max(
          ticks.findIndex(({ tick }) => tick === chosen),
          0,
        );
  const tick = at(ticks, index);
  const rows = useMemo(() => rowsOf(tick), [tick]);
  return (
    <section class="card">
      <h2>The ticks</h2>
      <Untrusted outcome={outcome} what="They are a replay of a tape that does not add up." />
      <p class="quiet">
        At each tick the queue forms its matches or teams. These are the ticks in which something happened, as your
        browser replayed them. Tick {withCommas(tick.tick)} was at {new Date(tick.at).toLocaleString()}, in chunk{" "}
        {tick.chunk}.<Unanchored chunk={tick.chunk} anchoredThrough={anchoredThrough} />
      </p>
      <div class="beside">
        <Table
          label="Ticks"
          header={["Tick", "Time", "Formed", "Timed out"]}
          columns="minmax(3.5rem, 1fr) minmax(0, 2fr) 4.5rem 4rem"
          count={ticks.length}
          row={(row) => [
            withCommas(at(ticks, row).tick),
            new Date(at(ticks, row).at).toLocaleTimeString(),
            withCommas(at(ticks, row).groups.length),
            withCommas(at(ticks, row).timedOut.length),
          ]}
          own={own}
          selected={index}
          onSelect={(row) => {
            choose(at(ticks, row).tick);
          }}
        />
        {tick.policyError === null ? (
          <Table
            key={tick.tick}
            label={`Tick ${tick.tick}`}
            header={["Match or team", "Players, with their ratings"]}
            columns="5.5rem minmax(0, 1fr)"
            count={rows.length}
            row={(row) => [titleOf(tick, row), <Sides sides={at(rows, row)} me={me} />]}
            own={placesOf(rows, (sides) => hasPlayer(sides, me))}
          />
        ) : (
          <p class="fault">The policy failed, and everybody kept waiting. {tick.policyError}</p>
        )}
      </div>
    </section>
  );
}
