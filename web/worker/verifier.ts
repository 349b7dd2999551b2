// The library's verifier, behind the calls that the page makes. It keeps the latest evidence to answer from.
import { reportOfFailure } from "../../src/chain/evidence/reading.js";
import { formatEvidenceOf } from "../../src/core/evidence/file.js";
import type { OnProgress } from "../../src/core/progress.js";
import type { CheckOptions } from "../../src/core/protocol.js";
import type { Evidence } from "../../src/draw/checks/schema.js";
import type { RoundView } from "./events.js";
import type { BattleView, Namer } from "./find/day.js";
import type { Shortlist } from "./find/directory.js";
import { type Candidate, cannotTell, type Found, NOBODY, type Roll, Search } from "./find/search.js";
import { playersIn, rollOfTape } from "./find/tape.js";
import { type Checked, type Job, runJob } from "./job.js";
import { type Outcome, outcomeOf } from "./outcome.js";
import { joinParts, tickOf, type TickView } from "./ticks.js";

const days = (): Promise<typeof import("./find/day.js")> => import("./find/day.js");
const events = (): Promise<typeof import("./events.js")> => import("./events.js");

export class Verifier {
  protected checked: Checked | undefined;
  private node: string | undefined;
  private name: Namer = String;
  private readonly queued = new Set<string>();
  /** Undefined in it if nothing was read in which to look. */
  private search: Promise<Search | undefined> | undefined;

  constructor(private readonly onProgress: OnProgress) {}

  async check(job: Job): Promise<Outcome> {
    // By position, since a reading that starts again replays the tape again.
    const ticks = new Map<number, TickView>();
    const onStep: CheckOptions["onStep"] = (step) => {
      const tick = tickOf(step);
      if (tick) ticks.set(step.position, tick);
      for (const player of playersIn(step)) this.queued.add(player);
    };
    this.checked = await runJob(job, { onStep, onProgress: this.onProgress }).catch((error: unknown): Checked => ({
      report: reportOfFailure(error, job.file ? "file" : "chain", job.link.address ?? ""),
    }));
    const { report, held, receipt } = this.checked;
    [this.node, this.search] = [job.link.rpc, undefined];
    if (held?.protocol.kind === "day") this.name = (await days()).namerOfDay(held.evidence as Evidence);
    return {
      ...outcomeOf(report, this.name, joinParts([...ticks.values()])),
      ...(report.kind === "event" && (await events()).swissOf(report)),
      ticketHolder: receipt?.ticket.player,
    };
  }

  /** What to ask the player for. */
  async prompt(): Promise<string> {
    return (await this.searched())?.prompt ?? "Your id or name";
  }

  async suggest(typed: string): Promise<Shortlist<Candidate>> {
    return (await this.searched())?.suggest(typed) ?? NOBODY;
  }

  async find(typed: string): Promise<Found> {
    const why = `The list of players could not be read. ${this.checked?.report.sentence ?? ""}`;
    return (await this.searched())?.find(typed) ?? cannotTell(why);
  }

  async battle(venue: number, match: number): Promise<BattleView | undefined> {
    return this.checked && (await days()).battleOf(this.checked.report, this.name, venue, match);
  }

  /** `player` is a place in the event's list. */
  async round(number: number, player: number | undefined): Promise<RoundView | undefined> {
    const tournament = this.checked?.report.event?.swiss?.tournament;
    return tournament && (await events()).roundOf(tournament, number, player);
  }

  save(): Blob | undefined {
    const held = this.checked?.held;
    return held && new Blob([formatEvidenceOf(held.protocol, held.evidence)], { type: "application/json" });
  }

  private searched(): Promise<Search | undefined> {
    return (this.search ??= this.readRoll().then(
      (roll) => roll && new Search(roll, this.checked?.report.verdict ?? "incomplete"),
    ));
  }

  private async readRoll(): Promise<Roll | undefined> {
    if (!this.checked?.held) return undefined;
    const { report, held, receipt } = this.checked;
    if (held.protocol.kind === "day")
      return (await days()).rollOfDay(report, held.evidence as Evidence, this.name, this.node);
    if (report.tape) return rollOfTape(report, held.reportWith, this.queued, receipt?.ticket.player);
    if (report.event?.swiss) return (await events()).rollOfSwiss(report, report.event.swiss);
    return report.tables.length > 0
      ? (await import("./find/listed.js")).rollOfListed(report, held.reportWith)
      : undefined;
  }
}
