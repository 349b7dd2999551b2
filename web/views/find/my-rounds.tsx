import type { JSX } from "preact";
import type { SwissPart } from "../../worker/find/parts.js";
import { Versus } from "./versus.js";

const SIDES = { home: "At home", away: "Away" };

export function MyRounds({ me: { player, standing, rounds } }: { me: SwissPart }): JSX.Element {
  const latest = rounds.findLast(({ match, bye }) => match ?? bye);
  return (
    <>
      {latest && (
        <Versus player={player} opponent={latest.match?.opponent ?? null}>
          Round {latest.round}
          {latest.match && `, match ${latest.match.number}: ${latest.match.told || "no result published"}`}
        </Versus>
      )}
      <p>
        <bdi class="me">{player}</bdi> is in place {standing.rank}, with {standing.points}{" "}
        {standing.points === 1 ? "point" : "points"}.
      </p>
      <dl>
        {rounds.map(({ round, match, bye }) => (
          <>
            <dt>Round {round}</dt>
            <dd>
              {match ? (
                <>
                  {SIDES[match.side]} against{" "}
                  <strong>
                    <bdi>{match.opponent}</bdi>
                  </strong>
                  : {match.told || "no result published"}
                </>
              ) : bye ? (
                "A bye"
              ) : (
                "Absent"
              )}
            </dd>
          </>
        ))}
      </dl>
    </>
  );
}
