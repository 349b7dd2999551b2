// Why no legal round exists, as a group of players small enough to check by eye wherever there is one.
import { DrawproofError, ExitCode } from "../../core/errors.js";
import { at } from "../../core/list.js";
import type { Field } from "./field.js";
import { Witness } from "./matching/witness.js";
import { nameOf, type Player } from "./tournament.js";

/** `table` is that of a round robin. */
export type Constraint = "rematch" | "apart" | "hosting" | "bye" | "table";

/** Why no legal round exists. */
export interface Obstacle {
  constraints: Constraint[];
  /** The ids of players who cannot all be given a match or the bye. */
  players: string[];
  /** The ids of the only others whom they may meet. */
  opponents: string[];
}

export class NoLegalRoundError extends DrawproofError {
  override readonly name = "NoLegalRoundError";
  readonly exitCode = ExitCode.no;

  constructor(
    message: string,
    readonly obstacle: Obstacle,
  ) {
    super(message);
  }
}

interface Group {
  stranded: number[];
  opponents: number[];
}

const GROUPS_COMPARED = 32;
const NAMES_SHOWN = 12;

function unite(...lists: number[][]): number[] {
  return [...new Set(lists.flat())].sort((a, b) => a - b);
}

/** The commonest obstacle, which a search would take long to find in a large field. */
export function lacksHosts({ entrants }: Field): boolean {
  return 2 * entrants.filter(({ canHost }) => canHost).length < entrants.length - 1;
}

function smallestGroup(field: Field): Group {
  const all = [...field.entrants.keys()];
  const whoCanHost = (canHost: boolean): number[] => all.filter((rank) => at(field.entrants, rank).canHost === canHost);
  if (lacksHosts(field)) return { stranded: whoCanHost(false), opponents: whoCanHost(true) };

  const witness = new Witness(field, all);
  const groups = witness
    .unmatched()
    .slice(0, GROUPS_COMPARED)
    .map((player) => witness.searchFrom(player).obstacle())
    .sort((one, other) => one.stranded.length - other.stranded.length);
  const hasNoBye = ({ stranded }: Group): boolean =>
    all.length % 2 === 0 || stranded.every((rank) => at(field.entrants, rank).hadBye);
  // A group leaves one player over. Where the bye could take that one, it takes two groups to show the fault.
  const [one, other] = groups as [Group, Group];
  return (
    groups.find(hasNoBye) ?? {
      stranded: unite(one.stranded, other.stranded),
      opponents: unite(one.opponents, other.opponents),
    }
  );
}

function constraintsOn({ entrants, barred }: Field, { stranded, opponents }: Group): (keyof typeof RULES)[] {
  const open = new Set(opponents);
  const cannotHost = (rank: number): boolean => !at(entrants, rank).canHost;
  const barredGuests = entrants.filter(({ canHost }, rank) => !canHost && !open.has(rank)).length;
  const isBarred = (haveMet: boolean): boolean =>
    stranded.some((rank) =>
      [...at(barred, rank)].some(
        (other) =>
          !open.has(other) &&
          !(cannotHost(rank) && cannotHost(other)) &&
          at(entrants, rank).met.includes(at(entrants, other).player) === haveMet,
      ),
    );
  const applies = {
    rematch: isBarred(true),
    apart: isBarred(false),
    hosting: stranded.some(cannotHost) && barredGuests > 1,
    bye: entrants.length % 2 === 1 && stranded.every((rank) => at(entrants, rank).hadBye),
  };
  return (["rematch", "apart", "hosting", "bye"] as const).filter((constraint) => applies[constraint]);
}

export function listed(players: readonly Player[]): string {
  const names = players.slice(0, NAMES_SHOWN).map(nameOf);
  const last = players.length > NAMES_SHOWN ? `${players.length - NAMES_SHOWN} more` : names.pop();
  return names.length === 0 ? (last ?? "") : `${names.join(", ")} and ${last ?? ""}`;
}

export const RULES: Record<Exclude<Constraint, "table">, [rule: string, remedy: string]> = {
  rematch: ["no rematch", "cancel an earlier match"],
  apart: ["players who are kept apart", "let them meet with `swiss apart --lift`"],
  hosting: ["one of each pair must be able to host", "let another player host"],
  bye: ["no second bye", "add a player"],
};

/** For a field in which `pairGrouped` finds no round. */
export function noLegalRound(field: Field, players: readonly Player[]): NoLegalRoundError {
  const group = smallestGroup(field);
  const constraints = constraintsOn(field, group);
  const [stranded = [], opponents = []] = [group.stranded, group.opponents].map((ranks) =>
    ranks.map((rank) => at(players, at(field.entrants, rank).player)),
  );
  const outside = opponents.length === 0 ? "nobody else" : `only ${listed(opponents)}`;
  const who =
    stranded.length === 1
      ? `${listed(stranded)} has no opponent left`
      : `${listed(stranded)} cannot all be paired among themselves, and may meet ${outside}`;
  const [rules, remedies] = [0, 1].map((part) => constraints.map((constraint) => at(RULES[constraint], part))) as [
    string[],
    string[],
  ];
  return new NoLegalRoundError(
    `No legal round ${field.round + 1} exists: ${who}. In the way: ${rules.join("; ")}. ` +
      `End the event, or ${[...remedies, "change who takes part"].join(", or ")}.`,
    { constraints, players: stranded.map(({ id }) => id), opponents: opponents.map(({ id }) => id) },
  );
}
