import type { BlockLogs } from "../../../chain/evidence/block-logs.js";
import { immutableOf } from "../../../chain/evidence/code.js";
import { Checklist } from "../../../core/checks.js";
import { UnavailableError } from "../../../core/errors.js";
import type { Query } from "../../../core/protocol.js";
import { collectAnswer } from "../../../randomness/chainlink/checks/answer.js";
import { isSecondBuild } from "../../contracts.js";
import { readNames } from "../../lists.js";
import { findBuild, immutableOfStadium } from "../code.js";
import type { ExpectedPlayer } from "../expected.js";
import type { Reading } from "../game.js";
import type { DrawLogs } from "../logs.js";
import { checkOwners } from "../owners.js";
import { idsOfPlayer } from "../player.js";
import { DRAW_CLAIMS } from "../report.js";
import { checkRoster } from "../roster.js";
import { type DayBody, type DrawEvidence, type Outline, ownersSourceOf, type Settings } from "../schema.js";
import { readGroupNames } from "./group-names.js";
import { collectLogs, isDrawPending, type Pointers, readPointers } from "./logs.js";
import { collectPlacements } from "./placements.js";
import { contractsOfDay } from "./reading.js";
import { readApart, readSettings, readState } from "./state.js";

/** Four years of days in three calls. These limits keep a day's requests the same however old the deployment is. */
export const LOOK_BACK_DAYS = 1_499;
const MAX_EARLIER_REQUESTS = 3;
const MAX_EARLIER_SETTINGS = 3;

function isUnanswered({ requestedIn, answeredIn }: Outline): boolean {
  return requestedIn !== 0 && answeredIn === 0;
}

async function readSettingsOf(reading: Reading, { history, state }: DrawEvidence): Promise<Settings[]> {
  const initial = (history[0] ?? state).day === reading.origin.firstDay ? [1] : [];
  const versions = new Set([...initial, ...[...history, state].map(({ settingsVersion }) => settingsVersion)]);
  versions.delete(state.settingsVersion);
  const settings: Settings[] = [];
  for (const version of [...[...versions].slice(-MAX_EARLIER_SETTINGS), state.settingsVersion])
    settings.push(await readSettings(reading, version));
  return settings;
}

/** A node that hid a venue would have the rest verified in its place. Known code tells how many there are. */
function expectEveryVenue({ deployment, origin }: Reading): void {
  const named = deployment.venueNames.length;
  const build = findBuild(origin.code);
  if (named === 0 || (build && named !== Number(immutableOf(origin.code.stadium, build.stadium, "venueCount"))))
    throw new UnavailableError("The Stadium does not list the venues that it has, or the node is faulty.");
}

/** Evidence without logs or proofs: all that is still there when nodes have pruned the day. */
export async function collectState(
  reading: Reading,
  blockLogs: BlockLogs,
  day: bigint,
  venues: readonly number[],
  lookBack: number,
): Promise<DayBody> {
  expectEveryVenue(reading);
  const draws: DrawEvidence[] = [];
  for (const venue of venues) {
    const { state, history } = await readState(reading, day, venue, lookBack);
    for (const outline of [...history.filter(isUnanswered).slice(-MAX_EARLIER_REQUESTS), state]) {
      const inDoubt = isUnanswered(outline) || (!reading.knownCode && outline.requestedIn !== 0);
      if (inDoubt) outline.pending = await isDrawPending(reading, blockLogs, outline, venue);
    }
    const venueName = reading.deployment.venueNames[venue] ?? "";
    draws.push({
      drawVersion: reading.deployment.drawVersion ?? 1,
      venue,
      venueName,
      state,
      history,
      answer: null,
      names: [],
      placements: [],
      logs: [],
    });
  }
  const settings = draws[0] ? await readSettingsOf(reading, draws[0]) : [];
  for (const draw of isSecondBuild(reading.deployment) ? draws : []) {
    draw.state.apart = ownersSourceOf({ settings }, draw) === null ? null : await readApart(reading, day, draw.venue);
    draw.groupNames = [];
  }
  return { ...reading.origin, day: String(day), settings, draws };
}

async function addPlayers(
  reading: Reading,
  blockLogs: BlockLogs,
  draw: DrawEvidence,
  logs: DrawLogs,
  options: Pick<Query, "player"> & { forFile?: boolean },
): Promise<void> {
  const ids = new Checklist().run(DRAW_CLAIMS.roster, () => checkRoster(logs, draw.state))?.ids ?? [];
  const player = options.player === undefined ? undefined : idsOfPlayer(options.player).find((id) => ids.includes(id));
  const wanted = options.forFile ? ids : player === undefined ? [] : [player];
  if (wanted.length === 0) return;
  draw.names = [...(await readNames(reading.deployment, ids)).values()];
  // The verdict does not rest on placements, which may lie further back than the node's logs reach.
  draw.placements = await collectPlacements(reading, blockLogs, logs, wanted, player).catch((error: unknown) => {
    if (error instanceof UnavailableError) return [];
    throw error;
  });
}

/** So that a difference from the user's roster can be told by name. The first in a venue is all that is told. */
async function addUnexpectedName(
  { deployment }: Reading,
  draw: DrawEvidence,
  logs: DrawLogs,
  expected: readonly ExpectedPlayer[],
): Promise<void> {
  const listed = new Set(expected.map(({ id }) => String(id)));
  const ids = new Checklist().run(DRAW_CLAIMS.roster, () => checkRoster(logs, draw.state))?.ids ?? [];
  const first = ids.find((id) => !listed.has(String(id)));
  if (first !== undefined) draw.names = [...(await readNames(deployment, [first])).values()];
}

async function addGroupNames(
  { rpc, origin }: Reading,
  source: string | null,
  draw: DrawEvidence,
  logs: DrawLogs,
): Promise<void> {
  if (source === null || source === immutableOfStadium(origin.code, "token")) return;
  const { owners = [] } = new Checklist().run(DRAW_CLAIMS.owners, () => checkOwners(logs, draw.state)) ?? {};
  const groups = [...new Set(owners)].filter((owner) => owner !== null);
  if (groups.length > 0) draw.groupNames = await readGroupNames(rpc, source, groups);
}

/** Reads all that the verifier needs for one day. */
export async function collectDay(
  reading: Reading,
  blockLogs: BlockLogs,
  day: bigint,
  venues: readonly number[],
  {
    lookBack = LOOK_BACK_DAYS,
    ...options
  }: Pick<Query, "player" | "expectedPlayers"> & { forFile?: boolean; lookBack?: number },
): Promise<DayBody> {
  // State first: a node keeps the pinned block's state for a few minutes, and its logs for far longer.
  const { settings, draws } = await collectState(reading, blockLogs, day, venues, lookBack);
  const pointed: [DrawEvidence, Pointers][] = [];
  for (const draw of draws) pointed.push([draw, await readPointers(reading, draw.state, draw.venue)]);
  const played = await reading.game.collect(reading, blockLogs, day, venues);

  for (const [draw, pointers] of pointed) {
    const logs = await collectLogs(reading, blockLogs, draw.state, draw.venue, pointers);
    draw.logs = [...logs.all];
    draw.answer = await collectAnswer(reading.rpc, blockLogs, logs.wordFrom(reading.origin));
    await addGroupNames(reading, ownersSourceOf({ settings }, draw), draw, logs);
    if (options.expectedPlayers && !options.forFile)
      await addUnexpectedName(reading, draw, logs, options.expectedPlayers);
    if (options.forFile || options.player !== undefined) await addPlayers(reading, blockLogs, draw, logs, options);
  }
  const body = { day: String(day), settings, draws, ...played };
  const creations = await reading.creations.findAll(contractsOfDay(reading.game, { ...reading.origin, ...body }));
  return { ...reading.origin, creations, ...body };
}
