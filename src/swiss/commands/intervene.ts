// Overruling a word: taking a round back, and setting a pair by hand.
import type { Context } from "../../command/context.js";
import { required } from "../../command/parse.js";
import { type Output, printNote } from "../../command/run.js";
import { at } from "../../core/list.js";
import { grantsFor, keptApartIn } from "../rules/arrangements.js";
import { cardsOf } from "../rules/cards.js";
import { SET_BY_THE_ORGANISER, withPairSet, withRoundTakenBack } from "../rules/interventions.js";
import { nameOf, type Tournament } from "../rules/tournament.js";
import { amendEvent, refuseWhilePending } from "./amending.js";
import { requirePlayer } from "./source.js";
import { parseText } from "./terms.js";

const MARKED = `The round's sheets and the verifier's report will say that it was ${SET_BY_THE_ORGANISER}.`;

export async function takeBackAction({ args }: Context, path = ""): Promise<Output> {
  const output = await amendEvent(path, (file) => {
    refuseWhilePending(file);
    return { ...file, tournament: withRoundTakenBack(file.tournament, parseText(args, "reason")) };
  });
  return { ...output, lines: () => [...output.lines(), MARKED, "`swiss pair` pairs it again, with a new word."] };
}

/** What the pairing would not have done with the seats that were just set. The organiser may mean it. */
function* oddities(tournament: Tournament): Generator<string> {
  const { players, rounds, amendments } = tournament;
  const [set, cards] = [amendments.at(-1), cardsOf({ ...tournament, rounds: rounds.slice(0, -1) })];
  for (const { to } of set?.kind === "pair" ? set.seats : []) {
    const [[one, other], who] = [to, to.map((player) => nameOf(at(players, player))).join(" and ")];
    if (one === undefined) continue;
    for (const player of to.filter((each) => grantsFor(tournament, rounds.length).has(each)))
      yield `${nameOf(at(players, player))} was granted a bye for this round, which no longer counts.`;
    if (other === undefined) {
      if (at(cards, one).some((turn) => turn.kind === "bye" && turn.bye !== "half"))
        yield `${who} has had a bye before.`;
      continue;
    }
    if (at(cards, one).some((turn) => turn.kind === "match" && turn.played && turn.opponent === other))
      yield `${who} have met before.`;
    if (keptApartIn(tournament, rounds.length).some((each) => each.includes(one) && each.includes(other)))
      yield `${who} were to be kept apart.`;
    if (!at(players, one).canHost) yield `${nameOf(at(players, one))} is at home, and cannot host.`;
  }
}

export async function setPairAction({ args }: Context, path = ""): Promise<Output> {
  const pair = [required("home", args.home), required("away", args.away)];
  let notes: string[] = [];
  const output = await amendEvent(path, (file) => {
    refuseWhilePending(file);
    const [home = 0, away = 0] = pair.map((who) => requirePlayer(file.tournament, who));
    const tournament = withPairSet(file.tournament, home, away, parseText(args, "reason"));
    notes = tournament === file.tournament ? [] : [...oddities(tournament), MARKED];
    return { ...file, tournament };
  });
  for (const note of notes) printNote(note);
  return output;
}
