// The library's verifier, behind the calls that the page makes. It keeps the latest evidence to answer from.
import { type BattleReport, outcomeOf as outcomeOfBattle } from "../../src/battles/checks/report.js";
import { reportOfFailure } from "../../src/chain/evidence/reading.js";
import { formatEvidenceOf } from "../../src/core/evidence/file.js";
import type { Table } from "../../src/core/format.js";
import type { OnProgress } from "../../src/core/progress.js";
import type { CheckOptions } from "../../src/core/protocol.js";
import { PLAYER_NOT_FOUND, type Report } from "../../src/core/report.js";
import { shownId } from "../../src/core/wallets.js";
import { describeGroups } from "../../src/draw/checks/apart-report.js";
import { namerOf } from "../../src/draw/checks/names.js";
import type { PlayerReport } from "../../src/draw/checks/report.js";
import type { Evidence } from "../../src/draw/checks/schema.js";
import type { TapeNote } from "../../src/queue/checks/digest.js";
import type { SwissPlayerReport } from "../../src/swiss/checks/player.js";
import type { RoundView } from "./events.js";
import { type Checked, type Job, runJob } from "./job.js";
import { type Judgement, judgementOf, type Outcome, outcomeOf } from "./outcome.js";
import { joinParts, tickOf, type TickView } from "./ticks.js";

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

const events = (): Promise<typeof import("./events.js")> => import("./events.js");

export class Verifier {
  private held: Checked["held"];
  private report: Report | undefined;
  private name: (id: bigint) => string = String;

  constructor(private readonly onProgress: OnProgress) {}

  async check(job: Job): Promise<Outcome> {
    // By position, since a reading that starts again replays the tape again.
    const ticks = new Map<number, TickView>();
    const onStep: CheckOptions["onStep"] = (step) => {
      const tick = tickOf(step);
      if (tick) ticks.set(step.position, tick);
    };
    const { report, held, receipt } = await runJob(job, { onStep, onProgress: this.onProgress }).catch(
      (error: unknown): Checked => ({
        report: reportOfFailure(error, job.file ? "file" : "chain", job.link.address ?? ""),
      }),
    );
    [this.report, this.held] = [report, held];
    const written = namerOf(this.drawsOfDay());
    this.name = (id) => shownId(written(id));
    return {
      ...outcomeOf(report, this.name, joinParts([...ticks.values()])),
      ...(report.kind === "event" && (await events()).swissOf(report)),
      ticketHolder: receipt?.ticket.player,
    };
  }

  find(typed: string): Found {
    if (!this.held) return {};
    const options = { player: this.asEnrolled(typed) };
    if (this.report?.tape) {
      const report = this.held.reportWith(options);
      return { tape: report.tape?.player?.notes, judged: judgementOf(report) };
    }
    const { player, event, draws } = this.held.reportWith(options);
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
    if (!this.held) return [];
    const { tables, cautions } = this.held.reportWith({ player });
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
    if (!this.held) return undefined;
    return new Blob([formatEvidenceOf(this.held.protocol, this.held.evidence)], { type: "application/json" });
  }

  private drawsOfDay(): Evidence["draws"] {
    return this.held?.protocol.kind === "day" ? (this.held.evidence as Evidence).draws : [];
  }

  /** A phone's keyboard changes the case of a name, whose id is its hash. */
  private asEnrolled(typed: string): string {
    const names = this.drawsOfDay().flatMap((draw) => draw.names);
    const text = typed.trim().normalize("NFC");
    const [alike, other] = names.filter((name) => name.toLowerCase() === text.toLowerCase());
    return alike !== undefined && other === undefined ? alike : text.replace(/^#(?=\d+$)/, "");
  }
}
