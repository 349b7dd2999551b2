// The players of a day, and their battles.
import { type BattleReport, outcomeOf } from "../../../src/battles/checks/report.js";
import type { Report } from "../../../src/core/report.js";
import { shownId } from "../../../src/core/wallets.js";
import { describeGroups } from "../../../src/draw/checks/apart-report.js";
import { checkDraw } from "../../../src/draw/checks/check.js";
import { immutableOfStadium } from "../../../src/draw/checks/code.js";
import { namerOf } from "../../../src/draw/checks/names.js";
import { findPlayer } from "../../../src/draw/checks/player.js";
import type { Evidence } from "../../../src/draw/checks/schema.js";
import { keyOf } from "../../../src/draw/rules/ids.js";
import type { Person } from "./directory.js";
import type { DayPart } from "./parts.js";
import type { Roll } from "./search.js";

export type BattleView = BattleReport & { players: string[]; outcome: string };

export type Namer = (id: bigint) => string;

export function namerOfDay({ draws }: Evidence): Namer {
  const written = namerOf(draws);
  return (id) => shownId(written(id));
}

export function battleOf(
  { battles, draws }: Report,
  name: Namer,
  venue: number,
  match: number,
): BattleView | undefined {
  const battle = battles?.replay?.battle(venue, match);
  const replay = draws.find((draw) => draw.venue === venue)?.replay;
  if (!battle || !replay) return undefined;
  const players = (replay.matches[match] ?? [replay.bye ?? 0n]).map(name);
  return { ...battle, players, outcome: outcomeOf(battle, players) };
}

/** `node` is the one that the verdict came from, which can also say who owns a token. */
export function rollOfDay(report: Report, evidence: Evidence, name: Namer, node: string | undefined): Roll {
  const draws = evidence.draws.map((draw) => checkDraw(evidence, draw, undefined));
  const ids = draws.flatMap(({ roster }) => roster?.ids ?? []);
  const personOf = (id: bigint): Person => ({ id: String(id), label: name(id) });
  const unread = draws
    .find(({ roster }) => roster === undefined)
    ?.report.checks.find((check) => check.name === "roster");
  const hasToken = BigInt(immutableOfStadium(evidence.code, "token") ?? 0) !== 0n;

  function partOf(asked: string): DayPart | undefined {
    const found = findPlayer(draws, asked);
    const { id, venue, match, bye, transactions } = found;
    const draw = draws.find((each) => each.report.venue === venue)?.report;
    if (draw === undefined) return undefined;
    const seat = match ? 2 * match.number + Number(match.side === "two") : bye ? (draw.players ?? 0) - 1 : null;
    return {
      ...{ kind: "day", player: name(id), venue: draw.venue, seat, match, transactions },
      opponent: match && name(match.opponent),
      outcome: (seat === null ? undefined : battleOf(report, name, draw.venue, seat >> 1))?.outcome ?? null,
      groups: describeGroups(found, draw.apart),
    };
  }

  async function ownedBy(address: string): ReturnType<NonNullable<Roll["ownedBy"]>> {
    const frozen = draws.flatMap(
      ({ roster, owners }) => roster?.ids.filter((_, place) => owners?.owners[place] === address.toLowerCase()) ?? [],
    );
    const isFrozen = draws.every(({ owners }) => owners !== undefined);
    const held =
      node !== undefined && hasToken
        ? await (await import("./holdings.js")).readHoldings(node, evidence, address)
        : {
            ids: [],
            gap:
              hasToken && !isFrozen
                ? "A file does not say who owns each token. Give a token's id, or check with a node."
                : undefined,
          };
    const owned = new Set([...frozen, ...held.ids].map(keyOf));
    return { people: ids.filter((id) => owned.has(keyOf(id))).map(personOf), gap: held.gap };
  }

  return {
    people: ids.map(personOf),
    partOf,
    gap: () => unread && `The list of players could not be read. ${unread.sentence}`,
    ...((hasToken || draws.some(({ owners }) => owners !== undefined)) && { ownedBy }),
  };
}
