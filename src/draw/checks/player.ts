import type { Log } from "../../chain/logs.js";
import { playerText } from "../../core/players.js";
import { addressesOf, refuseWrongChecksum } from "../../core/wallets.js";
import { idsOfPlayer } from "../player-ids.js";
import { idOfName } from "../rules/ids.js";
import type { CheckedDraw } from "./check.js";
import type { GroupReport } from "./apart-report.js";
import { groupReportOf } from "./groups.js";
import { decodeEvent } from "./logs.js";
import type { PlayerReport } from "./report.js";

export { idsOfPlayer };

function announcementOf({ logs }: CheckedDraw, seat: number): Log | undefined {
  return logs.find("Announcing").find((log) => (decodeEvent("Announcing", log).start as bigint) <= seat);
}

/** The opponent's position is undefined for the bye, and before the draw. */
function groupsOf(
  { owners, evidence }: CheckedDraw,
  own: number,
  other: number | undefined,
): Pick<PlayerReport, "apart"> {
  if (owners === undefined) return {};
  const groupAt = (position: number): GroupReport | null =>
    groupReportOf(owners, evidence.groupNames ?? [], owners.owners[position] ?? null);
  const inside = other !== undefined && owners.groups[own] === owners.groups[other];
  return { apart: { group: groupAt(own), opponentGroup: other === undefined ? null : groupAt(other), inside } };
}

function describe(draw: CheckedDraw, id: bigint): PlayerReport {
  const { logs, roster, owners, evidence, report } = draw;
  const nameOf = (player: bigint): string | null => evidence.names.find((name) => idOfName(name) === player) ?? null;
  const { replay } = report;
  const seat = replay?.bye === id ? replay.roster.length - 1 : (replay?.matches.flat().indexOf(id) ?? -1);
  const number = Math.floor(seat / 2);
  const opponent = replay?.matches[number]?.[1 - (seat % 2)];
  const position = roster?.ids.indexOf(id) ?? 0;
  const placement = evidence.placements.find(({ players }) => players.includes(String(id)));
  const placed = placement && { ...placement, players: undefined };
  return {
    id,
    name: nameOf(id),
    ...addressesOf(opponent === undefined ? [id] : [id, opponent]),
    venue: report.venue,
    placed: placed ?? null,
    bye: replay?.bye === id,
    match:
      opponent === undefined
        ? null
        : {
            number,
            side: seat % 2 === 0 ? "one" : "two",
            opponent,
            opponentName: nameOf(opponent),
            battleId: replay?.battleIds[number] ?? "",
          },
    ...groupsOf(draw, position, opponent === undefined ? undefined : roster?.ids.indexOf(opponent)),
    transactions: {
      placed: placed?.transactionHash,
      lock: logs.find("Locked")[0]?.transactionHash,
      roster: roster?.pages.find(({ end }) => position < end)?.log.transactionHash,
      ...(owners && { owners: owners.pages.find(({ end }) => position < end)?.log.transactionHash }),
      request: logs.find("WordRequested")[0]?.transactionHash,
      answer: logs.find("RequestFulfilled")[0]?.transactionHash,
      match: report.verdict === "verified" ? announcementOf(draw, seat)?.transactionHash : undefined,
    },
  };
}

export function findPlayer(draws: readonly CheckedDraw[], player: string | bigint): PlayerReport {
  const ids = idsOfPlayer(player);
  for (const id of ids) {
    const draw = draws.find(({ roster }) => roster?.ids.includes(id));
    if (draw !== undefined) return describe(draw, id);
  }
  refuseWrongChecksum(playerText(player));
  const name = ids.length === 1 ? String(player) : null;
  return { id: ids[0], name, venue: null, placed: null, bye: false, match: null, transactions: {} };
}
