// The library's verifier, behind the calls that the page makes. It keeps the latest evidence to answer from.
import { type BattleReport, outcomeOf as outcomeOfBattle } from "../../src/battles/checks/report.js";
import { reportOfFailure } from "../../src/chain/evidence/reading.js";
import { httpRpc } from "../../src/chain/http.js";
import { withRetries } from "../../src/chain/retry.js";
import { getChainId, type Rpc } from "../../src/chain/rpc.js";
import { InputError } from "../../src/core/errors.js";
import type { Sealed } from "../../src/core/evidence/envelope.js";
import { formatEvidenceOf, MAX_EVIDENCE_BYTES } from "../../src/core/evidence/file.js";
import type { Table } from "../../src/core/format.js";
import type { OnProgress } from "../../src/core/progress.js";
import { type CheckOptions, expectSubjectOf, type Protocol, reportOn, type Verified } from "../../src/core/protocol.js";
import { PLAYER_NOT_FOUND, type Report } from "../../src/core/report.js";
import { shownId } from "../../src/core/wallets.js";
import { describeGroups } from "../../src/draw/checks/apart-report.js";
import { namerOf } from "../../src/draw/checks/names.js";
import type { PlayerReport } from "../../src/draw/checks/report.js";
import type { Evidence } from "../../src/draw/checks/schema.js";
import type { TapeNote } from "../../src/queue/checks/digest.js";
import { loadCurveFor } from "../../src/randomness/drand/checks/curve.js";
import type { SwissPlayerReport } from "../../src/swiss/checks/player.js";
import { chainIdOf, creationsIn, type Link, networkName } from "../link.js";
import type { RoundView } from "./events.js";
import { type Judgement, judgementOf, type Outcome, outcomeOf } from "./outcome.js";
import { protocolFor, readAnyEvidence } from "./protocols.js";
import { joinParts, tickOf, type TickView } from "./ticks.js";

export interface Job {
  link: Link;
  /** An evidence file, which `link.rpc` is then asked about. */
  file?: Blob;
  /** For a tape. */
  receipt?: string;
}

export interface Found {
  day?: Omit<PlayerReport, "battle"> & {
    seat: number | null;
    player: string;
    opponent: string | null;
    outcome: string | null;
    groups: [title: string, text: string][];
  };
  swiss?: SwissPlayerReport;
  tape?: TapeNote[];
  /** For a tape, whose verdict depends on whether the player's part in it is anchored. */
  judged?: Judgement;
}

export type BattleView = BattleReport & { players: string[]; outcome: string };

/** A person is waiting, and can try again. */
const RETRIES = 4;

const WASM_URL = new URL("lua.wasm", location.href).href;

async function nodeOf({ rpc: url, network }: Link): Promise<Rpc | undefined> {
  if (url === undefined) return undefined;
  const rpc = httpRpc(url);
  const wanted = network === undefined ? undefined : chainIdOf(network);
  const found = wanted === undefined ? undefined : await getChainId(withRetries(rpc, { retries: RETRIES }));
  if (wanted !== undefined && found !== undefined && found !== wanted)
    throw new InputError(
      `The node is on ${networkName(found)}, and the link is about ${networkName(wanted)}. Give a node of that network.`,
    );
  return rpc;
}

const tapes = (): Promise<typeof import("./tapes.js")> => import("./tapes.js");
const events = (): Promise<typeof import("./events.js")> => import("./events.js");

async function readFile(file: Blob): Promise<{ protocol: Protocol; evidence: Sealed }> {
  if (file.size > MAX_EVIDENCE_BYTES)
    throw new InputError("The file is over the limit of 480 MiB. Ask for the evidence of your venue alone.");
  let text = await file.text();
  if (text.includes("\ufffd")) {
    // The tables of other encodings would be an eighth of the page's weight, so only a file that is no UTF-8 loads them.
    const { decodeJson } = await import("../../src/files/table/decode.js");
    text = decodeJson(new Uint8Array(await file.arrayBuffer()), "The file");
  }
  await loadCurveFor(text);
  return readAnyEvidence(text);
}

export class Verifier {
  private protocol: Protocol | undefined;
  private evidence: Sealed | null = null;
  private report: Report | undefined;
  /** Judges the same evidence from the same source again. */
  private reportWith: ((options: CheckOptions) => Report) | undefined;
  private options: CheckOptions = {};
  private name: (id: bigint) => string = String;

  constructor(private readonly onProgress: OnProgress) {}

  async check(job: Job): Promise<Outcome> {
    // By position, since a reading that starts again replays the tape again.
    const ticks = new Map<number, TickView>();
    const onStep: CheckOptions["onStep"] = (step) => {
      const tick = tickOf(step);
      if (tick) ticks.set(step.position, tick);
    };
    const { report, evidence } = await this.verify(job, onStep).catch((error: unknown) => ({
      report: reportOfFailure(error, job.file ? "file" : "chain", job.link.address ?? ""),
      evidence: null,
    }));
    [this.report, this.evidence] = [report, evidence];
    const written = namerOf(this.drawsOfDay());
    this.name = (id) => shownId(written(id));
    return {
      ...outcomeOf(report, this.name, joinParts([...ticks.values()])),
      ...(report.kind === "event" && (await events()).swissOf(report)),
      ticketHolder: this.options.receipt?.ticket.player,
    };
  }

  find(typed: string): Found {
    if (!this.protocol || !this.evidence) return {};
    const options = { ...this.options, player: this.asEnrolled(typed) };
    if (this.report?.tape && this.reportWith) {
      const report = this.reportWith(options);
      return { tape: report.tape?.player?.notes, judged: judgementOf(report) };
    }
    const { player, event, draws } = reportOn(this.protocol, this.evidence, "chain", options);
    if (!player) return { swiss: event?.swiss?.player ?? undefined };
    const { battle, ...rest } = player;
    const { match, bye, venue, id } = rest;
    const draw = draws.find((each) => each.venue === venue);
    const [size, groups] = [draw?.players ?? 0, describeGroups(player, draw?.apart ?? null)];
    const seat = match ? 2 * match.number + Number(match.side === "two") : bye ? size - 1 : null;
    const outcome = battle ? (this.battle(battle.venue, battle.match)?.outcome ?? null) : null;
    return {
      day: { ...rest, seat, player: this.name(id), opponent: match && this.name(match.opponent), outcome, groups },
    };
  }

  /** What a format with no view of its own says of one player. Null if it has none such, and empty if it cannot tell. */
  partOf(player: string): Table[] | null {
    if (!this.protocol || !this.evidence) return [];
    const { tables, cautions } = reportOn(this.protocol, this.evidence, "chain", { ...this.options, player });
    return cautions.some(({ code }) => code === PLAYER_NOT_FOUND.code)
      ? null
      : tables.slice(this.report?.tables.length);
  }

  battle(venue: number, match: number): BattleView | undefined {
    const battle = this.report?.battles?.replay?.battle(venue, match);
    const replay = this.report?.draws.find((draw) => draw.venue === venue)?.replay;
    if (!battle || !replay) return undefined;
    const players = (replay.matches[match] ?? [replay.bye ?? 0n]).map(this.name);
    return { ...battle, players, outcome: outcomeOfBattle(battle, players) };
  }

  async round(number: number): Promise<RoundView | undefined> {
    const tournament = this.report?.event?.swiss?.tournament;
    return tournament && (await events()).roundOf(tournament, number);
  }

  save(): Blob | undefined {
    if (!this.protocol || !this.evidence) return undefined;
    return new Blob([formatEvidenceOf(this.protocol, this.evidence)], { type: "application/json" });
  }

  private drawsOfDay(): Evidence["draws"] {
    return this.evidence && this.protocol?.kind === "day" ? (this.evidence as Evidence).draws : [];
  }

  /** A phone's keyboard changes the case of a name, whose id is its hash. */
  private asEnrolled(typed: string): string {
    const names = this.drawsOfDay().flatMap((draw) => draw.names);
    const text = typed.trim().normalize("NFC");
    const [alike, other] = names.filter((name) => name.toLowerCase() === text.toLowerCase());
    return alike !== undefined && other === undefined ? alike : text.replace(/^#(?=\d+$)/, "");
  }

  private async verify({ link, file, receipt }: Job, onStep: CheckOptions["onStep"]): Promise<Verified<Sealed>> {
    this.options = { receipt: receipt === undefined ? undefined : (await tapes()).parseReceipt(receipt) };
    const query = {
      ...this.options,
      creations: creationsIn(link),
      fingerprint: link.fingerprint,
      onStep,
      retries: RETRIES,
      onProgress: this.onProgress,
    };
    // The verdict that is shown first must hold for the link's player too.
    const ofTape = {
      ...query,
      player: receipt === undefined && link.player ? this.asEnrolled(link.player) : undefined,
    };
    const { address, venue, service } = link;
    const subject = {
      address,
      day: link.day === undefined ? undefined : BigInt(link.day),
      event: link.event === undefined ? undefined : Number(link.event),
    };
    const read = file && (await readFile(file));
    if (receipt !== undefined && !(read ? read.protocol.kind === "tape" : service !== undefined))
      throw new InputError(
        "That is the receipt of a queue's ticket. Open the queue's link or its tape first, and then drop the receipt on it.",
      );
    if (read !== undefined) {
      const { protocol, evidence } = read;
      const isTape = protocol.kind === "tape";
      this.protocol = protocol;
      expectSubjectOf(protocol, evidence, address, { day: subject.day, event: subject.event });
      const engine = (this.options.engine = isTape ? await (await tapes()).engineFor(evidence, WASM_URL) : undefined);
      const compared = link.rpc === undefined ? undefined : await protocol.compare(httpRpc(link.rpc), evidence, query);
      this.reportWith = (options) => reportOn(protocol, evidence, compared ?? "file", options);
      return { report: this.reportWith({ ...(isTape ? ofTape : query), engine }), evidence };
    }

    const source =
      service === undefined ? query : { ...ofTape, service: (await tapes()).httpTape(service), wasmUrl: WASM_URL };
    const asked = { ...source, ...subject, venue, forFile: true };
    const [node, protocol] = await Promise.all([nodeOf(link), protocolFor(asked)]);
    this.protocol = protocol;
    const { report, evidence } = await protocol.verify(node, asked);
    if (evidence && protocol.kind === "tape") {
      // A tape names its own book and event.
      expectSubjectOf(protocol, evidence, address, { event: subject.event });
      this.options.engine = await (await tapes()).engineFor(evidence, WASM_URL);
      this.reportWith = (options) => reportOn(protocol, evidence, "chain", options);
    }
    return { report, evidence };
  }
}
