// One round as a format, for a commitment with no chain. Its input is the whole event so far.
import { InputError } from "../../core/errors.js";
import type { Format } from "../../core/format.js";
import { at } from "../../core/list.js";
import { playerFinder } from "./find.js";
import { isSetByOrganiser, SET_BY_THE_ORGANISER } from "./interventions.js";
import type { SwissPairing } from "./pair.js";
import { encodePairing } from "./record.js";
import { hasHadItsRounds, nameOf, type Tournament } from "./tournament.js";
import { checkPairable, SWISS_RULES, swissRules, type SwissRules } from "./versions.js";

export const ORGANISERS_WORD =
  "that the results and ratings are true: they are the organiser's word, so check your own";

function decodeInput(rules: SwissRules, text: string): Tournament {
  const input = rules.decodeRecord(text);
  if (input === undefined || hasHadItsRounds(input)) throw new InputError("It is no event that has a round to come.");
  checkPairable(rules, input);
  return input;
}

function formatOf(rules: SwissRules): Format<Tournament, SwissPairing> {
  return {
    name: rules.name,
    version: rules.version,
    input: { encode: rules.encodeRecord, decode: (text) => decodeInput(rules, text) },
    result: { encode: encodePairing },
    compute: rules.pair,
    cannotProve: [ORGANISERS_WORD],
    tables(input, { matches, bye }) {
      const { players, rounds } = input;
      const mark = isSetByOrganiser(input, rounds.length + 1)
        ? `, ${SET_BY_THE_ORGANISER}: an earlier pairing was taken back`
        : "";
      const name = (player: number): string => nameOf(at(players, player));
      const rows = matches.map((match, index) => [String(index + 1), ...match.map(name)]);
      const header = ["Match", "Home", "Away"];
      return [
        {
          title: `Round ${rounds.length + 1}${mark}`,
          header,
          rows: bye === null ? rows : [...rows, ["Bye", name(bye), ""]],
        },
      ];
    },
    player({ players }, { matches, bye }, asked) {
      const rows = playerFinder(players)(asked).map((player) => {
        const index = matches.findIndex((match) => match.includes(player));
        const [home = player, away = player] = matches[index] ?? [];
        const side = home === player ? "at home" : "away";
        const against = `Match ${index + 1}, ${side} against ${nameOf(at(players, home === player ? away : home))}`;
        return [nameOf(at(players, player)), index !== -1 ? against : bye === player ? "The bye" : "Not paired"];
      });
      return rows.length === 0 ? undefined : { title: "Your round", header: ["Player", "Pairing"], rows };
    },
    json({ players }, { matches, bye }) {
      const id = (player: number): string => at(players, player).id;
      return { matches: matches.map((match) => match.map(id)), bye: bye === null ? null : id(bye) };
    },
  };
}

/** One for each version of the rules. */
export const SWISS_ROUNDS = SWISS_RULES.map(formatOf);

export function roundFormat(version: number): Format<Tournament, SwissPairing> {
  return formatOf(swissRules(version));
}
