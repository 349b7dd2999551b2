// What can be read from an event, a TRF file or an evidence file.
import type { Context } from "../../command/context.js";
import { deliverer, SHEET_FORMATS } from "../../command/deliver.js";
import type { Output } from "../../command/run.js";
import { counted } from "../../core/counts.js";
import { formatTrf } from "../files/trf/write.js";
import { ratingsAfter } from "../rules/ratings.js";
import { standingsOf } from "../rules/standings.js";
import { byNameForms } from "./paper/by-name.js";
import { ratingForms, resultsCsv, roundForms } from "./print.js";
import { chosenRound, untilChosenRound } from "./result.js";
import { readToShow } from "./source.js";
import { standingForms } from "./standing-forms.js";
import { withTerms } from "./terms.js";

export async function pairingsAction({ args }: Context, path = ""): Promise<Output> {
  const deliver = await deliverer(args, path, SHEET_FORMATS);
  const { file } = await readToShow(path, args);
  return deliver((args.byName ? byNameForms : roundForms)(file, chosenRound(file.tournament, args)));
}

export async function standingsAction({ args }: Context, path = ""): Promise<Output> {
  const deliver = await deliverer(args, path, SHEET_FORMATS);
  const { tournament } = withTerms(await readToShow(path, args), args);
  const until = untilChosenRound(tournament, args);
  return deliver(standingForms(until, standingsOf(until)));
}

export async function ratingsAction({ args }: Context, path = ""): Promise<Output> {
  const deliver = await deliverer(args, path, SHEET_FORMATS);
  const { tournament, certainty } = (await readToShow(path, args)).file;
  return deliver(ratingForms(tournament, ratingsAfter(tournament, new Map(certainty.map((each) => [each.id, each])))));
}

export async function exportAction({ args }: Context, path = ""): Promise<Output> {
  const deliver = await deliverer(args, path, ["trf", "csv"]);
  const { tournament, trf } = withTerms(await readToShow(path, args), args);
  const guests = tournament.players.filter(({ canHost }) => !canHost).length;
  const ranks: number[] = [];
  for (const { player, rank } of standingsOf(tournament)) ranks[player] = rank;
  return deliver({
    json: () => tournament,
    note:
      guests === 0
        ? undefined
        : `The export does not say that ${counted(guests, "player")} cannot host. An event that is created from it needs \`swiss host\` again.`,
    lines: () => [],
    trf: () => formatTrf(tournament, { ranks, details: trf ?? undefined }),
    csv: () =>
      resultsCsv(
        tournament,
        tournament.rounds.map((_, round) => round + 1),
      ),
  });
}
