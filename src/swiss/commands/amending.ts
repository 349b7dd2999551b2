// What every command does that adds amendments to an event's file.
import type { Output } from "../../command/run.js";
import { InputError } from "../../core/errors.js";
import { at } from "../../core/list.js";
import type { EventFile } from "../files/event-file.js";
import { describeAmendments } from "../rules/describe.js";
import { planFault } from "../rules/plan.js";
import { beyondFirstRules } from "../rules/schema.js";
import type { Amendment, Tournament } from "../rules/tournament.js";
import { tooLateFor } from "./pending.js";
import { changeEvent } from "./source.js";

const UNCHANGED = ["That is so already. Nothing was changed."];

/** With ids in place of the players' indexes. */
function amendmentJson({ players }: Tournament, amendment: Amendment): object {
  const idOf = (player: number): string => at(players, player).id;
  if ("player" in amendment) return { ...amendment, player: idOf(amendment.player) };
  if (amendment.kind === "apart") return { ...amendment, players: amendment.players.map(idOf) };
  if (amendment.kind === "pair")
    return {
      ...amendment,
      seats: amendment.seats.map(({ match, from, to }) => ({ match, from: from.map(idOf), to: to.map(idOf) })),
    };
  if (amendment.kind !== "take-back") return amendment;
  const byes = amendment.byes.map(({ player, kind }) => ({ player: idOf(player), kind }));
  return { ...amendment, matches: amendment.matches.map((match) => match.map(idOf)), byes };
}

/** What a change has added to the amendments, and where that leaves the chain. */
export function amendmentsOutput([before, after]: [EventFile, EventFile], unchanged: string[]): Output {
  const [{ tournament }, known] = [after, before.tournament.amendments.length];
  const told = describeAmendments(tournament, known);
  const whenItCounts = [
    ...(after.chain === null ? [] : ["That goes on the chain with the next `swiss pair` or `swiss publish`."]),
    ...(after.pending ? [tooLateFor(after.pending)] : []),
  ];
  return {
    json: () => ({
      amendments: tournament.amendments
        .slice(known)
        .map((each, index) => ({ ...amendmentJson(tournament, each), detail: told[index] })),
    }),
    lines: () => (told.length === 0 ? unchanged : [...told, ...whenItCounts]),
  };
}

/** Refuses what the event's version of the rules cannot have, and says if the change puts its planned rounds in doubt. */
export async function amendEvent(
  path: string,
  change: (file: EventFile) => EventFile,
  unchanged = UNCHANGED,
): Promise<Output> {
  const files = await changeEvent(path, (file) => {
    const after = change(file);
    if (file.rules === 1 && beyondFirstRules(after.tournament) !== undefined)
      throw new InputError(
        "Nothing was changed: this event keeps version 1 of the rules, which has no such amendment. " +
          `To go on under version 2, as a new event with these rounds for its history: swiss create NEW.json --roster ${path} --system weighted`,
      );
    return after;
  });
  const output = amendmentsOutput(files, unchanged);
  const warning = planFault(files[1].tournament)?.message;
  return { ...output, json: () => ({ ...output.json(), warning }), note: warning };
}

/** A round that is committed has its input, whatever the file says later. */
export function refuseWhilePending({ pending }: EventFile): void {
  if (pending)
    throw new InputError(`Round ${pending.round} is committed to drand, and binds. Run \`swiss pair\` first.`);
}
