import type { JSX } from "preact";
import { withCommas } from "../../../src/core/counts.js";
import { Hash } from "../../parts/hash.js";
import type { DayPart } from "../../worker/find/parts.js";
import type { Outcome } from "../../worker/outcome.js";
import type { Spot } from "../day.js";
import { Versus } from "./versus.js";

const STEPS = {
  placed: "You entered",
  lock: "The lock",
  roster: "The roster",
  owners: "Your group",
  request: "The request",
  answer: "The word",
  match: "Your match",
};

interface MyMatchProps {
  me: DayPart;
  outcome: Outcome;
  onSpot: (spot: Spot) => void;
}

export function MyMatch({ me, outcome: { draws, chainId }, onSpot }: MyMatchProps): JSX.Element {
  const { venue, seat, match, player, opponent, transactions } = me;
  if (seat === null)
    return (
      <p>
        <bdi class="me">{player}</bdi> is locked in, and has not been drawn yet.
      </p>
    );
  const hashes = Object.entries(STEPS).flatMap(([step, title]) => {
    const hash = transactions[step as keyof typeof STEPS];
    return hash === undefined ? [] : [[title, hash] as const];
  });
  const showing = (view: Spot["view"], label: string): JSX.Element => (
    <button
      onClick={() => {
        onSpot({ venue, seat, view });
      }}
    >
      {label}
    </button>
  );
  return (
    <>
      <Versus player={player} opponent={opponent}>
        {me.outcome}
      </Versus>
      <div class="buttons">
        {me.outcome && showing("matches", "Watch the battle")}
        {showing("shuffle", "The roll that placed me")}
      </div>
      <dl>
        <dt>Venue</dt>
        <dd>
          <bdi>{draws.find((draw) => draw.venue === venue)?.name}</bdi>
        </dd>
        {match && (
          <>
            <dt>Side</dt>
            <dd>
              Player {match.side} of match {withCommas(match.number)}
            </dd>
            <dt>Battle id</dt>
            <dd>
              <code>{match.battleId}</code>
            </dd>
          </>
        )}
        {me.groups.map(([title, text]) => (
          <>
            <dt>{title}</dt>
            <dd>{text}</dd>
          </>
        ))}
      </dl>
      <details>
        <summary>Look up the transactions</summary>
        <dl>
          {hashes.map(([title, hash]) => (
            <>
              <dt>{title}</dt>
              <dd>
                <Hash chainId={chainId} value={hash} />
              </dd>
            </>
          ))}
        </dl>
      </details>
    </>
  );
}
