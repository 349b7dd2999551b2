// The library's verifier, behind the calls that the page makes. It keeps the latest evidence to answer from.
import { type BattleReport, outcomeOf as outcomeOfBattle } from "../../src/battles/checks/report.js";
import { reportOfFailure } from "../../src/chain/evidence/reading.js";
import { httpRpc } from "../../src/chain/http.js";
import { withRetries } from "../../src/chain/retry.js";
import { getChainId, type Rpc } from "../../src/chain/rpc.js";
import { InputError } from "../../src/core/errors.js";
import { MAX_EVIDENCE_BYTES } from "../../src/core/evidence/file.js";
import type { OnProgress } from "../../src/core/progress.js";
import type { CheckOptions } from "../../src/core/protocol.js";
import type { Report } from "../../src/core/report.js";
import { shownId } from "../../src/core/wallets.js";
import { describeGroups } from "../../src/draw/checks/groups.js";
import { namerOf } from "../../src/draw/checks/names.js";
import type { Verification } from "../../src/draw/checks/protocol.js";
import type { PlayerReport } from "../../src/draw/checks/report.js";
import type { TapeNote } from "../../src/queue/checks/digest.js";
import { parseReceipt } from "../../src/queue/checks/receipt.js";
import { httpTape } from "../../src/queue/checks/source.js";
import { engineFor } from "../../src/queue/checks/verify.js";
import { loadCurveFor } from "../../src/randomness/drand/checks/curve.js";
import {
  type AnyEvidence,
  checkEvidence,
  expectSubject,
  formatEvidence,
  holdAgainstChain,
  isOfDay,
  isOfTape,
  readEvidence,
  verifySubject,
} from "../../src/registry/protocols.js";
import type { SwissPlayerReport } from "../../src/swiss/checks/player.js";
import { chainIdOf, creationsIn, type Link, networkName } from "../link.js";
import { type Judgement, judgementOf, type Outcome, outcomeOf, roundOf, type RoundView } from "./outcome.js";
import { tickOf, type TickView } from "./ticks.js";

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

async function readFile(file: Blob): Promise<AnyEvidence> {
  if (file.size > MAX_EVIDENCE_BYTES)
    throw new InputError("The file is over the limit of 480 MiB. Ask for the evidence of your venue alone.");
  let text = await file.text();
  if (text.includes("\ufffd")) {
    // The tables of other encodings would be an eighth of the page's weight, so only a file that is no UTF-8 loads them.
    const { decodeJson } = await import("../../src/files/table/decode.js");
    text = decodeJson(new Uint8Array(await file.arrayBuffer()), "The file");
  }
  await loadCurveFor(text);
  return readEvidence(text);
}

export class Verifier {
  private evidence: AnyEvidence | null = null;
  private report: Report | undefined;
  /** Judges the same evidence from the same source again. */
  private reportWith: ((options: CheckOptions) => Report) | undefined;
  private options: CheckOptions = {};
  private name: (id: bigint) => string = String;

  constructor(private readonly onProgress: OnProgress) {}

  async check(job: Job): Promise<Outcome> {
    // By number, since a reading that starts again replays the tape again.
    const ticks = new Map<number, TickView>();
    const onStep: CheckOptions["onStep"] = (step) => {
      const tick = tickOf(step);
      if (tick) ticks.set(tick.tick, tick);
    };
    const { report, evidence } = await this.verify(job, onStep).catch((error: unknown) => ({
      report: reportOfFailure(error, job.file ? "file" : "chain", job.link.address ?? ""),
      evidence: null,
    }));
    const written = namerOf(evidence && isOfDay(evidence) ? evidence.draws : []);
    [this.report, this.evidence, this.name] = [report, evidence, (id) => shownId(written(id))];
    return { ...outcomeOf(report, this.name, [...ticks.values()]), ticketHolder: this.options.receipt?.ticket.player };
  }

  find(typed: string): Found {
    if (this.evidence === null) return {};
    const options = { ...this.options, player: this.asEnrolled(typed) };
    if (this.report?.tape && this.reportWith) {
      const report = this.reportWith(options);
      return { tape: report.tape?.player?.notes, judged: judgementOf(report) };
    }
    const { player, event, draws } = checkEvidence(this.evidence, "chain", options);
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

  battle(venue: number, match: number): BattleView | undefined {
    const battle = this.report?.battles?.replay?.battle(venue, match);
    const replay = this.report?.draws.find((draw) => draw.venue === venue)?.replay;
    if (!battle || !replay) return undefined;
    const players = (replay.matches[match] ?? [replay.bye ?? 0n]).map(this.name);
    return { ...battle, players, outcome: outcomeOfBattle(battle, players) };
  }

  round(number: number): RoundView | undefined {
    const tournament = this.report?.event?.swiss?.tournament;
    return tournament && roundOf(tournament, number);
  }

  save(): Blob | undefined {
    return this.evidence ? new Blob([formatEvidence(this.evidence)], { type: "application/json" }) : undefined;
  }

  /** A phone's keyboard changes the case of a name, whose id is its hash. */
  private asEnrolled(typed: string): string {
    const names = this.evidence && isOfDay(this.evidence) ? this.evidence.draws.flatMap((draw) => draw.names) : [];
    const text = typed.trim().normalize("NFC");
    const [alike, other] = names.filter((name) => name.toLowerCase() === text.toLowerCase());
    return alike !== undefined && other === undefined ? alike : text.replace(/^#(?=\d+$)/, "");
  }

  private async verify(
    { link, file, receipt }: Job,
    onStep: CheckOptions["onStep"],
  ): Promise<Verification<AnyEvidence>> {
    this.options = { receipt: receipt === undefined ? undefined : parseReceipt(receipt) };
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
    const evidence = file && (await readFile(file));
    if (receipt !== undefined && !(evidence ? isOfTape(evidence) : service !== undefined))
      throw new InputError(
        "That is the receipt of a queue's ticket. Open the queue's link or its tape first, and then drop the receipt on it.",
      );
    if (evidence !== undefined) {
      expectSubject(evidence, subject);
      const engine = (this.options.engine = await engineFor(evidence, WASM_URL));
      this.reportWith =
        link.rpc === undefined
          ? (options) => checkEvidence(evidence, "file", options)
          : await holdAgainstChain(httpRpc(link.rpc), evidence, query);
      return { report: this.reportWith({ ...(isOfTape(evidence) ? ofTape : query), engine }), evidence };
    }

    const asked = service === undefined ? query : { ...ofTape, service: httpTape(service), wasmUrl: WASM_URL };
    const verification = await verifySubject(await nodeOf(link), { ...asked, ...subject, venue, forFile: true });
    const read = verification.evidence;
    if (read && isOfTape(read)) {
      // A tape names its own book and event.
      expectSubject(read, { ...subject, day: undefined });
      this.options.engine = await engineFor(read, WASM_URL);
      this.reportWith = (options) => checkEvidence(read, "chain", options);
    }
    return verification;
  }
}
