// The part of a day's matches that `matchups --player` and `--owner` list.
import { ZeroAddress } from "ethers";
import type { Labels } from "../../command/labels.js";
import { counted } from "../../core/counts.js";
import { InputError, UnavailableError } from "../../core/errors.js";
import { playerText } from "../../core/players.js";
import { isWallet } from "../../core/wallets.js";
import { quoted } from "../../files/terminal.js";
import type { Deployment } from "../contracts.js";
import type { Placement, Player } from "../reader/matches.js";
import { createReader, type Reader } from "../reader/reader.js";
import type { Pairing } from "../rules/draw.js";
import { venueLabel } from "../venues.js";

export interface Excerpt {
  /** Only those in which the player or the owner has a match or the bye. */
  venues: { venue: number; pairing: Pairing<string>; battleIds: string[]; numbers: number[] }[];
  /** The owner's players, who may be on either side of a match. */
  owned?: ReadonlySet<string>;
  json: object;
  note: string | undefined;
  isPartial: boolean;
}

interface Scope {
  day: bigint;
  venue: string | undefined;
}

function readerOf({ rpc, addresses }: Deployment): Reader {
  return createReader(rpc, { address: addresses.stadium });
}

function textOf({ id, name }: Player): string {
  return name ?? String(id);
}

/** A match between two of one owner's players is listed once. */
function byVenue(placements: readonly Placement[]): Excerpt["venues"] {
  return [...new Set(placements.map(({ venue }) => venue))].map((venue) => {
    const here = placements.filter((each) => each.venue === venue);
    const matched = here.filter((each) => each.status === "matched");
    const played = [...new Map(matched.map((each) => [each.number, each])).values()];
    const matches = played.map(({ side, player, opponent }): [string, string] =>
      side === "one" ? [textOf(player), textOf(opponent)] : [textOf(opponent), textOf(player)],
    );
    const bye = here.find(({ status }) => status === "bye");
    return {
      venue,
      pairing: { matches, bye: bye ? textOf(bye.player) : null },
      battleIds: played.map(({ battleId }) => battleId),
      numbers: played.map(({ number }) => number),
    };
  });
}

/** An empty list would say that there is no match. */
function notDrawn({ venueNames }: Deployment, day: bigint, venue: number | null): UnavailableError {
  const where = venue === null ? "" : ` in venue ${venueLabel(venueNames, venue)}`;
  return new UnavailableError(`Day ${day} has not been drawn yet${where}. See \`draw status\`.`);
}

function whereText({ day, venue }: Scope): string {
  return `on day ${day}${venue === undefined ? "" : " in that venue"}`;
}

/** The id that the deployment's record lists under a name, since the chain has only the names that stand for ids. */
function idLabelled(labels: Labels, name: string): string | undefined {
  const [id, another] = [...labels].flatMap(([key, label]) => (label.toLowerCase() === name.toLowerCase() ? key : []));
  if (another !== undefined) throw new InputError(`Several players are named ${quoted(name)}. Give --player an id.`);
  return id;
}

export async function readPlayersExcerpt(
  deployment: Deployment,
  asked: string,
  scope: Scope,
  labels: Labels,
): Promise<Excerpt> {
  const [reader, player] = [readerOf(deployment), playerText(asked)];
  let found = await reader.matchOf(player, scope);
  const mayBeLabel = (found.status === "absent" || found.venue === null) && !/^\d+$/.test(player);
  const id = mayBeLabel ? idLabelled(labels, player) : undefined;
  if (id !== undefined) found = await reader.matchOf(id, scope);
  if (found.status === "pending") throw notDrawn(deployment, scope.day, found.venue);
  const { status } = found;
  if (found.status !== "absent")
    return {
      venues: byVenue([found]),
      json: { player: textOf(found.player), status },
      note: undefined,
      isPartial: false,
    };
  const mayBeOwner = isWallet(player) && (await deployment.stadium.token()) !== ZeroAddress;
  const hint = mayBeOwner ? " For the matches of a wallet's tokens, give --owner in place of --player." : "";
  const note = `${quoted(player)} was not among the players ${whereText(scope)}.${hint}`;
  return { venues: [], json: { player, status }, note, isPartial: false };
}

export async function readOwnersExcerpt(deployment: Deployment, owner: string, scope: Scope): Promise<Excerpt> {
  const found = await readerOf(deployment).matchesOf(owner, scope);
  const [placements, unknown] = found.status === "drawn" ? [found.matches, []] : [found.known, found.unknown];
  if (found.status === "pending")
    throw notDrawn(deployment, scope.day, placements.find(({ status }) => status === "pending")?.venue ?? null);
  const isPartial = unknown.length > 0;
  const mayLack =
    `The list may lack matches: the owners of ${counted(unknown.length, "player")} cannot be told. ` +
    "A burnt token needs a node with the state of the lock's block, and a staked one a game that answers ownerOf.";
  const none = placements.length === 0 ? `${owner} has no players ${whereText(scope)}.` : undefined;
  const players = placements.map(({ player }) => textOf(player));
  return {
    venues: byVenue(placements),
    owned: new Set(players),
    json: { owner, status: found.status, players, unknown },
    note: isPartial ? mayLack : none,
    isPartial,
  };
}
