// The groups in a report, and their wording. It imports no contract, so the page's first load has no ABI.
import { counted } from "../../core/counts.js";
import { checksummed } from "../../core/wallets.js";
import { quoted } from "../../files/terminal.js";

/** An owner or a named group, with its players in one venue. */
export interface GroupReport {
  address: string;
  /** A name that hashes to the address. */
  name: string | null;
  size: number;
}

/** The groups that a draw keeps apart, as they were frozen. */
export interface ApartReport {
  /** The contract that was asked for each player's owner. */
  source: string;
  /** Whether that is the Stadium's token. Null if the Stadium's code is unknown. */
  isToken: boolean | null;
  groups: number;
  /** Players for whom the source named nobody. Each may meet anybody. */
  ungrouped: number;
  largest: GroupReport | null;
  /** The matches inside the largest group, which no pairing could avoid. */
  inside: number;
  /** Pairs of different owners that have one tag, so that the draw takes them for one. Null is a player with none. */
  sharedTags: [string | null, string | null][];
}

/** One player's part in keeping apart. */
export interface PlayerApart {
  group: GroupReport | null;
  opponentGroup: GroupReport | null;
  /** Whether the match is one of those that a group of over half cannot avoid. */
  inside: boolean;
}

export function groupNoun({ isToken }: ApartReport): "owner" | "group" {
  return isToken ? "owner" : "group";
}

function shownGroup({ name, address }: GroupReport): string {
  return name === null ? checksummed(address) : quoted(name);
}

export function describeApart(apart: ApartReport): string {
  const { source, isToken, groups, ungrouped, largest, inside } = apart;
  const noun = groupNoun(apart);
  const by = `By the word of ${isToken ? `the token ${checksummed(source)}` : `${checksummed(source)}, which the operator chose`}:`;
  if (largest === null) return `${by} no player has ${noun === "owner" ? "an" : "a"} ${noun}, so nobody is kept apart.`;
  const others = ungrouped === 0 ? "" : `, and ${counted(ungrouped, "player")} with none`;
  const within =
    inside === 0
      ? `No match is between players of one ${noun}.`
      : `That is over half, so ${counted(inside, "match is", "matches are")} between them: no pairing has fewer.`;
  return `${by} ${counted(groups, noun)}${others}. The largest, ${shownGroup(largest)}, has ${counted(largest.size, "player")}. ${within}`;
}

/** One player's group and their opponent's, as pairs of a title and a text. */
export function describeGroups(
  { apart: own, match }: { apart?: PlayerApart; match: object | null },
  apart: ApartReport | null,
): [string, string][] {
  if (own === undefined || apart === null) return [];
  const noun = groupNoun(apart);
  const shown = (group: GroupReport | null): string =>
    group === null
      ? "None was named, so they may meet anybody"
      : `${shownGroup(group)}, with ${counted(group.size, "player")} here`;
  const unavoidable = `The same. It has over half of the players, so ${counted(apart.inside, "such match", "such matches")} could not be avoided`;
  const rows: [string, string][] = [[noun === "owner" ? "Owner" : "Group", shown(own.group)]];
  return match === null ? rows : [...rows, [`Opponent's ${noun}`, own.inside ? unavoidable : shown(own.opponentGroup)]];
}
