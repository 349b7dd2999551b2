import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { VerifierClient } from "../client.js";
import { rememberPlayer } from "../history.js";
import { useAnswer } from "../parts/answer.js";
import type { Found } from "../worker/find/search.js";
import type { Outcome } from "../worker/outcome.js";
import { Cautions } from "./cautions.js";
import { Day, type Spot } from "./day.js";
import { FindMe } from "./find/find-me.js";
import { Limits } from "./limits.js";
import type { Actions, Request } from "./request.js";
import { Swiss } from "./swiss.js";
import { Tables } from "./tables.js";
import { Ticks } from "./ticks.js";
import { Trust } from "./trust.js";
import { Verdict } from "./verdict.js";

interface ResultProps extends Actions {
  request: Request;
  outcome: Outcome;
  verifier: VerifierClient;
}

/** The answer for this player, which stays while a newer verifier is asked. `hasAnswered` is for any player. */
function useFound(
  verifier: VerifierClient,
  player: string | undefined,
): { found?: Found; error?: string; hasAnswered: boolean } {
  const { value } = useAnswer(async () => {
    if (player === undefined) return { player };
    return verifier.call("find", player).then(
      (found) => ({ player, found }),
      (error: unknown) => ({ player, error: (error as Error).message }),
    );
  }, [verifier, player]);
  return { ...(value?.player === player && value), hasAnswered: value !== undefined };
}

export function Result({ request, outcome: whole, verifier, onRequest, onFile }: ResultProps): JSX.Element {
  const [player, setPlayer] = useState(whole.ticketHolder ?? request.link.player);
  useEffect(() => {
    rememberPlayer(player);
  }, [player]);
  const [spot, setSpot] = useState<Spot>();
  const answer = useFound(verifier, player);
  const part = answer.found?.status === "found" ? answer.found.part : undefined;
  // The verdict that is shown first must hold for the link's player too.
  if (whole.kind === "tape" && !answer.hasAnswered) return <progress aria-label="Looking" />;

  // A player's part can only take from a verdict, and one that was judged on an earlier reading must not add to this.
  const outcome = { ...whole, ...(whole.verdict === "verified" && part?.kind === "tape" && part.judged) };
  const { kind, draws, swiss, ticks, tables } = outcome;
  const hasPlayers = kind === "day" || kind === "tape" || swiss !== null || tables.length > 0;
  const withPlayer = { ...request, link: { ...request.link, player } };
  return (
    <>
      <Verdict outcome={outcome} request={request} />
      <div class="columns">
        {(hasPlayers || request.link.player !== undefined) && (
          <FindMe {...{ outcome, verifier, player, answer, onFile }} onPlayer={setPlayer} onSpot={setSpot} />
        )}
        <Cautions outcome={outcome} request={withPlayer} onRequest={onRequest} />
      </div>
      {tables.length > 0 && (
        <Tables outcome={outcome} own={part?.kind === "listed" ? part.rows : undefined}>
          {kind === "commitment" && outcome.verdict === "verified" && !request.watched && (
            <button
              onClick={() => {
                onRequest({ ...withPlayer, isReplay: true, before: request });
              }}
            >
              Replay the draw, or save its result
            </button>
          )}
        </Tables>
      )}
      {draws.length > 0 && (
        <Day outcome={outcome} verifier={verifier} me={part?.kind === "day" ? part : undefined} spot={spot} />
      )}
      {swiss && (
        <Swiss
          {...swiss}
          outcome={outcome}
          verifier={verifier}
          me={part?.kind === "swiss" ? part.standing.player : undefined}
        />
      )}
      {ticks.length > 0 && <Ticks outcome={outcome} me={part?.kind === "tape" ? part.player : undefined} />}
      <div class="columns">
        <Trust sections={outcome.sections} />
        {kind !== null && <Limits outcome={outcome} verifier={verifier} link={withPlayer.link} />}
      </div>
    </>
  );
}
