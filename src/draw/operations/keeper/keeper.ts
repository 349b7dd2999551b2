import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isAddress, ZeroAddress } from "ethers";
import type { CreationHint } from "../../../chain/creation/find.js";
import { getChainId, type Rpc } from "../../../chain/rpc.js";
import { type Account, firstAccount, type SendOptions } from "../../../chain/send.js";
import { stoppable } from "../../../chain/stoppable.js";
import { InputError } from "../../../core/errors.js";
import { checkWritable } from "../../../files/write.js";
import type { TrustedOracle } from "../../../randomness/checks/schema.js";
import type { RelayOptions } from "../../../randomness/drand/relays.js";
import type { Deployment } from "../../contracts.js";
import { workOnDay } from "../day.js";
import type { DayGame } from "../game.js";
import { Session } from "../session.js";
import { type StadiumStatus, stadiumStatus } from "../status.js";
import { readAwaitedWords, readTerms } from "../terms.js";
import { Archive, LOOK_BACK_DAYS, type Verifier } from "./archive.js";
import { CheckUp } from "./check-up.js";
import { Duties, EARLIER_DAY, Waiting } from "./duties.js";
import { type Health, healthOf, PATIENCE_MS } from "./health.js";
import type { KeeperEvent, Log } from "./log.js";
import { settlementOf, Settlements } from "./settlements.js";
import { Webhook } from "./webhook/webhook.js";
import { complainIfDue, lockIfDue, reopenIfAllowed } from "./when-due.js";

export type { Health };

export interface DrawKeeperOptions extends Pick<SendOptions, "maxFee" | "replaceAfterMs">, RelayOptions {
  /** The Stadium, or a way to find it once the node answers. */
  address: string | (() => Promise<string>);
  evidenceFolder: string;
  /** Ends the run. */
  signal: AbortSignal;
  log: Log;
  gasBudget?: number;
  trustedOracle?: TrustedOracle;
  /** The creating transactions, so that its files carry them though its node prunes. It asks once the node answers. */
  creations?: () => Promise<readonly CreationHint[]>;
  /** How often to look at the chain while a day is under way. The default is ten seconds. */
  pollMs?: number;
  /** How long a problem may last before the keeper is unhealthy. The default is half an hour. */
  patienceMs?: number;
  /** A URL, such as Slack's or Discord's, that is told of lasting problems and finished days. It is never logged. */
  webhook?: string;
}

/** A deployment, with what its game brings. */
export interface Assignment extends Verifier {
  deployment: Deployment;
  game: DayGame | undefined;
  /** Posts the players' moves that are due. */
  relay?: (session: Session) => Promise<void>;
}

interface Post extends Assignment {
  account: Account;
  archive: Archive;
  /** Undefined if the Stadium names no game. */
  settlements: Settlements | undefined;
}

const OPERATORS_KEY = "This is the operator's key. Give the keeper an account of its own, which needs no role.";

const POLLS_IN_AN_IDLE_PAUSE = 6;
const POLLS_BETWEEN_CHECK_UPS = 360;

/** Runs a deployment day after day. Each round reads where the chain stands and does what is missing. */
export class DrawKeeper {
  private readonly pollMs: number;
  private readonly patienceMs: number;
  private readonly duties: Duties;
  private readonly checkUp: CheckUp;
  private readonly webhook: Webhook | undefined;
  private stadium: StadiumStatus | null = null;
  private backlog: bigint[] = [];
  /** The days that this run has seen locked, until they are finished. So a restart tells of no day again. */
  private readonly underWay = new Set<bigint>();

  constructor(
    private readonly rpc: Rpc,
    private readonly options: DrawKeeperOptions,
    private readonly assign: (rpc: Rpc, address: string) => Promise<Assignment>,
  ) {
    const { pollMs = 10_000, patienceMs = PATIENCE_MS, address, webhook, log, signal } = options;
    [this.pollMs, this.patienceMs] = [pollMs, patienceMs];
    this.duties = new Duties(pollMs, log, signal);
    this.checkUp = new CheckUp(POLLS_BETWEEN_CHECK_UPS * pollMs, log);
    const stadium = isAddress(address) ? address : null;
    this.webhook = webhook === undefined ? undefined : new Webhook(webhook, { stadium, pollMs, patienceMs, log });
  }

  get health(): Health {
    const { stadium, backlog, checkUp } = this;
    return healthOf({ stadium, backlog, doctor: checkUp.findings }, this.duties, this.patienceMs);
  }

  /** Returns when the signal fires. It throws only at its start, for a wrong address, account or folder. */
  async run(): Promise<void> {
    const work = (): Promise<void> => this.keep();
    await (this.webhook?.watch(() => this.health, work) ?? work());
    this.log({ level: "info", event: "stopped" });
  }

  private log(line: KeeperEvent): void {
    this.webhook?.hear(line);
    this.options.log(line);
  }

  private async keep(): Promise<void> {
    const { signal } = this.options;
    let post: Post | InputError | undefined;
    while (!signal.aborted) {
      post ??= await this.duties.attempt("node", () => this.start());
      if (post instanceof InputError) throw post;
      const pause = post === undefined ? this.pollMs : await this.round(post);
      await sleep(pause, undefined, { signal }).catch(() => undefined);
    }
  }

  private async start(): Promise<Post | InputError> {
    const { address, evidenceFolder, signal, log, maxFee, replaceAfterMs } = this.options;
    const rpc = stoppable(this.rpc, signal);
    try {
      await checkWritable(path.join(evidenceFolder, "evidence"));
      const assignment = await this.assign(rpc, typeof address === "string" ? address : await address());
      const { deployment, protocol, query } = assignment;
      const account = await firstAccount(rpc, { maxFee, replaceAfterMs });
      // What the operator has pending is not the keeper's to replace.
      account.takesOver = account.address !== (await deployment.stadium.owner());
      if (!account.takesOver) log({ level: "warn", event: "doctor", check: "signer", detail: OPERATORS_KEY });
      account.onBroadcast = (broadcast) => {
        log({ level: "info", event: "broadcast", ...broadcast });
      };
      const origin = { chainId: await getChainId(rpc), firstDay: await deployment.stadium.firstDay() };
      const { stadium } = deployment.addresses;
      this.log({ level: "info", event: "started", stadium, chainId: origin.chainId, account: account.address });
      const creations = await this.options.creations?.();
      const archive = new Archive(deployment, origin, { ...this.options, creations, protocol, query });
      const hasGame = (await deployment.stadium.game()) !== ZeroAddress;
      const settlements = hasGame ? new Settlements(this.duties, origin.firstDay) : undefined;
      return { ...assignment, account, archive, settlements };
    } catch (error) {
      if (error instanceof InputError) return error;
      throw error;
    }
  }

  /** Returns how long to pause. */
  private async round(post: Post): Promise<number> {
    const { duties, pollMs } = this;
    const { game, relay, settlements } = post;
    const session = await duties.attempt("node", () => this.look(post));
    if (session === undefined || this.stadium === null) return pollMs;
    const { stadium } = this;
    const { phase, lastLockedDay, dueAt } = stadium;
    const wanted = [
      "node",
      "doctor",
      "moves",
      game?.name,
      phase === "open" ? "lock" : "reopen",
      ...this.backlog.map((day) => `day ${day}`),
      ...(settlements?.days(lastLockedDay).map(settlementOf) ?? []),
    ];
    duties.keepOnly((duty) => wanted.includes(duty));

    const latest = this.backlog.find((day) => day === lastLockedDay);
    // An earlier day can take long to verify, so a round has one at most, after all that is urgent.
    const earlier = this.backlog.find((day) => day !== latest && !duties.isResting(`day ${day}`));
    if (latest !== undefined) await duties.attempt(`day ${latest}`, () => this.finish(session, post, latest));
    if (relay) await duties.attempt("moves", () => relay(session), { longestPauseMs: 4 * pollMs });
    if (game) await duties.attempt(game.name, () => this.play(session, game));
    if (lastLockedDay !== null) await settlements?.settleLatest(session, lastLockedDay);
    if (phase === "open") await duties.attempt("lock", () => this.lock(session, stadium, game));
    else await duties.attempt("reopen", () => this.reopen(session, stadium));
    if (earlier !== undefined)
      await duties.attempt(`day ${earlier}`, () => this.finish(session, post, earlier), EARLIER_DAY);
    if (lastLockedDay !== null) await settlements?.settleEarlier(session, lastLockedDay);
    if (phase === "open" && this.checkUp.isDue) await duties.attempt("doctor", () => this.checkUp.run(session, game));

    if (session.sent.length > 0) return 0;
    const untilDue = dueAt * 1_000 - Date.now();
    const isIdle = phase === "open" && (latest ?? earlier) === undefined && untilDue > 0;
    return isIdle ? Math.min(untilDue, POLLS_IN_AN_IDLE_PAUSE * pollMs) : pollMs;
  }

  /** A session a round: it takes the chain's limits as they are now, and its list of transactions does not grow. */
  private async look(post: Post): Promise<Session> {
    const { deployment, account, archive } = post;
    const { gasBudget, relays, usualRelays } = this.options;
    const stadium = await stadiumStatus(deployment);
    if (stadium.currentDay !== this.stadium?.currentDay) this.checkUp.endDay();
    [this.backlog, this.stadium] = [await archive.backlog(stadium.lastLockedDay), stadium];
    await this.noticeFinished(post, stadium);
    return Session.open(deployment, account, {
      gasBudget,
      relays,
      usualRelays,
      onMined: (sent) => {
        this.checkUp.count(sent);
        this.log({ level: "info", event: "mined", ...sent });
      },
    });
  }

  /** A day is finished once it is reopened, verified and settled, whoever did that. */
  private async noticeFinished({ deployment, settlements }: Post, { phase, currentDay }: StadiumStatus): Promise<void> {
    if (phase !== "open") this.underWay.add(currentDay);
    for (const day of this.underWay) {
      if (day < currentDay - LOOK_BACK_DAYS + 1n) this.underWay.delete(day);
      else if (day < currentDay && !this.backlog.includes(day) && (await settlements?.isDone(day)) !== false) {
        const { timedOut } = await deployment.stadium.dayRecord(day);
        this.underWay.delete(day);
        this.log({ level: "info", event: "finished", day, timedOut });
      }
    }
  }

  private async finish(session: Session, { archive, game }: Post, day: bigint): Promise<void> {
    const waiting = await workOnDay(session, day);
    if (waiting.length > 0) {
      const terms = await readTerms(session.deployment, day);
      const awaited = (await readAwaitedWords(session.deployment, day)).map((word) => ({ terms, word }));
      return complainIfDue(session, awaited, `venue ${waiting.join(", ")}`);
    }
    // What holds the game up is its own duty's problem.
    if (game === undefined || (await game.isSettled(day))) await archive.record(day);
    else if (day !== this.stadium?.lastLockedDay) throw new Waiting(`Its ${game.name} have not been fought.`);
  }

  private async play(session: Session, game: DayGame): Promise<void> {
    const awaited = await game.advance(session);
    if (awaited) await complainIfDue(session, [awaited], `the ${game.name} of day ${awaited.day}`);
  }

  private async lock(session: Session, stadium: StadiumStatus, game: DayGame | undefined): Promise<void> {
    const day = await lockIfDue(session, stadium, game);
    if (day === undefined) return;
    this.checkUp.forgetFailures();
    this.log({ level: "info", event: "locked", day });
  }

  private async reopen(session: Session, stadium: StadiumStatus): Promise<void> {
    const day = await reopenIfAllowed(session, stadium);
    if (day !== undefined) this.log({ level: "info", event: "reopened", day });
  }
}
