import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { VerifierClient } from "../client.js";
import { useAnswer } from "../parts/answer.js";
import type { Outcome } from "../worker/outcome.js";
import { Cautions } from "./cautions.js";
import { Day, type Spot } from "./day.js";
import { FindMe } from "./find-me.js";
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

export function Result({ request, outcome: whole, verifier, onRequest, onFile }: ResultProps): JSX.Element {
  const [player, setPlayer] = useState(whole.ticketHolder ?? request.link.player);
  const [spot, setSpot] = useState<Spot>();
  const found = useAnswer(
    () => (player === undefined || !whole.findsPlayers ? undefined : verifier.call("find", player)),
    [player],
  );
  const outcome = { ...whole, ...found.value?.judged };
  const { kind, findsPlayers, draws, swiss, ticks, tables } = outcome;
  return (
    <>
      <Verdict outcome={outcome} request={request}>
        <Cautions outcome={outcome} request={{ ...request, link: { ...request.link, player } }} onRequest={onRequest} />
      </Verdict>
      <div class="columns">
        <Trust sections={outcome.sections} />
        {findsPlayers && (
          <FindMe
            outcome={outcome}
            player={player}
            found={found}
            onPlayer={setPlayer}
            onSpot={setSpot}
            onFile={onFile}
          />
        )}
        {tables.length > 0 && (
          <Tables tables={tables} player={player} verifier={outcome.verdict === "verified" ? verifier : undefined}>
            {kind === "commitment" && outcome.verdict === "verified" && !request.watched && (
              <button
                onClick={() => {
                  onRequest({ ...request, isReplay: true, before: request });
                }}
              >
                Replay the draw, or save its result
              </button>
            )}
          </Tables>
        )}
      </div>
      {draws.length > 0 && <Day outcome={outcome} verifier={verifier} me={found.value?.day} spot={spot} />}
      {swiss && <Swiss {...swiss} verifier={verifier} />}
      {ticks.length > 0 && <Ticks ticks={ticks} me={player} anchoredThrough={outcome.anchoredThrough} />}
      {kind !== null && <Limits outcome={outcome} verifier={verifier} link={{ ...request.link, player }} />}
    </>
  );
}
