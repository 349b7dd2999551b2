// The actions that export a locked day: its roster and its matches.
import { extname } from "node:path";
import type { Labels } from "../../command/labels.js";
import { parseAddress, parseChoice, refuse } from "../../command/parse.js";
import { type Output, toText } from "../../command/run.js";
import { ExitCode, InputError } from "../../core/errors.js";
import { addressesOf, shownId } from "../../core/wallets.js";
import { forExcel, toCsv } from "../../files/csv.js";
import { toJson } from "../../files/json.js";
import { writeWhole } from "../../files/write.js";
import { type Deployment, settingsOf } from "../contracts.js";
import { readLockedPlayers, readNames } from "../lists.js";
import { describeApart, readApart } from "../operations/apart.js";
import { readOrComputeResult } from "../operations/result.js";
import { venueStatus } from "../operations/status.js";
import { readOrderAndOwners } from "../operations/terms.js";
import type { Pairing } from "../rules/draw.js";
import { selectVenues, venueLabel } from "../venues.js";
import { type DrawContext, chosenDay, findDeployment, recordOf } from "./context.js";
import { readGroupColumn } from "./group-column.js";
import { type Excerpt, readOwnersExcerpt, readPlayersExcerpt } from "./own-matches.js";
import { pairingJson } from "../pairing-json.js";
import { mapPairing, MARK, pairingLines, playerText } from "./print/pairing.js";
import { insideText } from "./print/status.js";

const FORMATS = ["table", "csv", "json"] as const;
type Format = (typeof FORMATS)[number];

const COMPUTED_HERE =
  "The node allows a call too little gas to replay this draw, so its matches were computed here from the locked list and the word.";

interface VenueResult {
  venue: number;
  pairing: Pairing<string>;
  battleIds: string[];
  /** Each match's number in its venue, where only some are listed. */
  numbers?: number[];
  computed: boolean;
  /** Only where the draw keeps owners or groups apart. */
  inside: number | undefined;
}

/** Sends an export to `--out` or to standard output. */
async function deliver({ args }: DrawContext, format: Format, output: Output, csv: () => string): Promise<Output> {
  const content = { table: () => toText(output.lines()), csv, json: () => toJson(output.json()) }[format]();
  if (args.out === undefined) return { ...output, raw: content };
  await writeWhole(args.out, format === "csv" ? forExcel(content) : content);
  return { ...output, lines: () => [`Wrote ${args.out ?? ""}.`] };
}

function formatByEnding(path: string | undefined): Format | undefined {
  return FORMATS.find((format) => extname(path ?? "").toLowerCase() === `.${format}`);
}

export async function rosterAction(context: DrawContext): Promise<Output> {
  const { args } = context;
  const deployment = await findDeployment(context);
  const [venue = 0, another] = selectVenues(deployment.venueNames, args.venue);
  if (another !== undefined) throw new InputError("Each venue has its own list. Say which with --venue.");
  const day = await chosenDay(context, deployment);
  const ids = await readLockedPlayers(deployment, day, venue);
  const boundNames = await readNames(deployment, ids);
  const labels = new Map((await recordOf(context, deployment))?.labels);
  const players = ids.map(playerText(boundNames));

  const [{ rule }, { order }] = [await settingsOf(deployment, day), await readOrderAndOwners(deployment, day)];
  const [{ word, ownersFrozen }, apart] = [await venueStatus(deployment, day, venue), await readApart(deployment, day)];
  const groups =
    apart && ownersFrozen === ids.length ? await readGroupColumn(deployment, day, venue, apart) : undefined;
  const column = groups && "cells" in groups ? groups : undefined;

  const csv = (): string => {
    const names = ids.map((id) => boundNames.get(id) ?? labels.get(String(id)) ?? "");
    const columns = Object.entries({
      ...((ids.length === 0 || boundNames.size < ids.length) && { id: ids.map((id) => shownId(id)) }),
      ...(names.some((name) => name !== "") && { name: names }),
      ...(column && { [column.title]: column.cells.map((cell) => cell ?? "") }),
    });
    return toCsv(
      columns.map(([title]) => title),
      ids.map((_, row) => columns.map(([, cells]) => cells[row] ?? "")),
    );
  };
  const repeat = `drawproof pair ${args.out ?? "FILE"} --rule ${rule}${column ? ` --apart ${column.title}` : ""}`;
  const note =
    groups && "lack" in groups
      ? groups.lack
      : word === null
        ? undefined
        : `To repeat the draw: ${repeat} --word ${word}`;
  const format = args.json || formatByEnding(args.out) === "json" ? "json" : "csv";
  const json = (): object => ({
    day,
    venue,
    rule,
    order,
    apart,
    word,
    roster: players,
    groups: column?.cells,
    ...addressesOf(ids),
  });
  return deliver(context, format, { json, lines: () => [], note }, csv);
}

async function readVenueResult(deployment: Deployment, day: bigint, venue: number): Promise<VenueResult> {
  const { matches, bye, battleIds, computed } = await readOrComputeResult(deployment, day, venue);
  const boundNames = await readNames(deployment, [...matches.flat(), ...(bye === null ? [] : [bye])]);
  return {
    venue,
    pairing: mapPairing({ matches, bye }, playerText(boundNames)),
    battleIds,
    computed,
    inside: (await venueStatus(deployment, day, venue)).inside,
  };
}

function matchupsCsv(day: bigint, results: readonly VenueResult[], labels: Labels): string {
  const header = ["day", "venue", "match", "player_one", "player_two", "battle_id", "name_one", "name_two"];
  const rows = results.flatMap(({ venue, pairing: { matches, bye }, battleIds, numbers }) => {
    const row = (match: string, one: string, two: string, battleId = ""): string[] => {
      return [
        String(day),
        String(venue),
        match,
        shownId(one),
        shownId(two),
        battleId,
        labels.get(one) ?? "",
        labels.get(two) ?? "",
      ];
    };
    const played = matches.map(([one, two], at) => row(String(numbers?.[at] ?? at), one, two, battleIds[at]));
    return bye === null ? played : [...played, row("bye", bye, "")];
  });
  return toCsv(header, rows);
}

/** The part of a venue's result that an excerpt has. */
async function withInside(deployment: Deployment, day: bigint, part: Excerpt["venues"][number]): Promise<VenueResult> {
  return { ...part, computed: false, inside: (await venueStatus(deployment, day, part.venue)).inside };
}

/** Undefined unless the flags ask for one player's or one owner's matches. */
async function readExcerpt(
  { args }: DrawContext,
  deployment: Deployment,
  day: bigint,
  labels: Labels,
): Promise<Excerpt | undefined> {
  const [owner, scope] = [parseAddress(args, "owner"), { day, venue: args.venue }];
  if (owner === undefined)
    return args.player === undefined ? undefined : readPlayersExcerpt(deployment, args.player, scope, labels);
  refuse(args, ["player"], "--owner lists the matches of all of an owner's players.");
  return readOwnersExcerpt(deployment, owner, scope);
}

export async function matchupsAction(context: DrawContext): Promise<Output> {
  const { args } = context;
  const format = parseChoice(args, "format", FORMATS) ?? (args.json ? "json" : (formatByEnding(args.out) ?? "table"));
  const deployment = await findDeployment(context);
  const { venueNames } = deployment;
  const day = await chosenDay(context, deployment);
  const labels = new Map((await recordOf(context, deployment))?.labels);
  const results: VenueResult[] = [];
  const excerpt = await readExcerpt(context, deployment, day, labels);
  if (excerpt) for (const part of excerpt.venues) results.push(await withInside(deployment, day, part));
  else
    for (const venue of selectVenues(venueNames, args.venue))
      results.push(await readVenueResult(deployment, day, venue));

  const [{ order }, apart] = [await readOrderAndOwners(deployment, day), await readApart(deployment, day)];
  const marked = excerpt?.owned;
  const output: Output = {
    note: results.some(({ computed }) => computed) ? COMPUTED_HERE : excerpt?.note,
    ...(excerpt?.isPartial && { exitCode: ExitCode.cannotTell }),
    json: () => ({
      day,
      order,
      apart,
      ...excerpt?.json,
      venues: results.map(({ venue, pairing, battleIds, numbers, inside }) => ({
        venue,
        name: venueNames[venue],
        ...pairingJson(pairing, labels),
        battleIds,
        numbers,
        inside,
      })),
    }),
    lines: () =>
      results
        .flatMap(({ venue, pairing, numbers, inside }) => [
          "",
          `Day ${day}, venue ${venueLabel(venueNames, venue)}${order === "stored" ? "" : `, order ${order}`}`,
          ...pairingLines({ ...pairing, numbers, marked }, labels),
          ...(inside === undefined ? [] : [`Kept apart: ${describeApart(apart)}. ${insideText(inside)}`]),
        ])
        .concat(marked?.size ? ["", `${MARK} marks the owner's players.`] : [])
        .slice(1),
  };
  return deliver(context, format, output, () => matchupsCsv(day, results, labels));
}
