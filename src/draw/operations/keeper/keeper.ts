import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ZeroAddress } from "ethers";
import type { CreationHint } from "../../../chain/creation/find.js";
import { reader } from "../../../chain/reader.js";
import { getBlock, getChainId, type Rpc } from "../../../chain/rpc.js";
import { type Account, firstAccount, type SendOptions } from "../../../chain/send.js";
import { stoppable } from "../../../chain/stoppable.js";
import { InputError } from "../../../core/errors.js";
import { checkWritable } from "../../../files/write.js";
import type { TrustedOracle } from "../../../randomness/checks/schema.js";
import type { RelayOptions } from "../../../randomness/drand/relays.js";
import { oracle } from "../../../randomness/oracle.js";
import type { Awaited } from "../../../randomness/wait.js";
import { type Deployment, isSecondBuild } from "../../contracts.js";
import { IMPORT_IS_OPEN } from "../../reverts.js";
import { lockAndRequest, reopenDay, workOnDay } from "../day.js";
import { diagnose, type Diagnosis } from "../doctor.js";
import type { DayGame } from "../game.js";
import { Session } from "../session.js";
import { type StadiumStatus, stadiumStatus } from "../status.js";
import { readAwaitedWords, readTerms } from "../terms.js";
import { Archive, type Verifier } from "./archive.js";
import { Duties, EARLIER_DAY, Waiting } from "./duties.js";
import { type Health, healthOf } from "./health.js";
import type { Log } from "./log.js";
import { settlementOf, Settlements } from "./settlements.js";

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
  private readonly duties: Duties;
  private stadium: StadiumStatus | null = null;
  private backlog: bigint[] = [];
  private doctor: Diagnosis[] = [];
  private nextCheckUpAt = 0;

  constructor(
    private readonly rpc: Rpc,
    private readonly options: DrawKeeperOptions,
    private readonly assign: (rpc: Rpc, address: string) => Promise<Assignment>,
  ) {
    this.pollMs = options.pollMs ?? 10_000;
    this.duties = new Duties(this.pollMs, options.log, options.signal);
  }

  get health(): Health {
    const { stadium, backlog, doctor } = this;
    return healthOf({ stadium, backlog, doctor }, this.duties, this.options.patienceMs);
  }

  /** Returns when the signal fires. It throws only at its start, for a wrong address, account or folder. */
  async run(): Promise<void> {
    const { signal, log } = this.options;
    let post: Post | InputError | undefined;
    while (!signal.aborted) {
      post ??= await this.duties.attempt("node", () => this.start());
      if (post instanceof InputError) throw post;
      const pause = post === undefined ? this.pollMs : await this.round(post);
      await sleep(pause, undefined, { signal }).catch(() => undefined);
    }
    log({ level: "info", event: "stopped" });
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
      log({ level: "info", event: "started", stadium, chainId: origin.chainId, account: account.address });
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
    const { phase, lastLockedDay, dueAt } = this.stadium;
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
    if (phase === "open") await duties.attempt("lock", () => this.lockIfDue(session, game, dueAt));
    else await duties.attempt("reopen", () => this.reopenIfAllowed(session));
    if (earlier !== undefined)
      await duties.attempt(`day ${earlier}`, () => this.finish(session, post, earlier), EARLIER_DAY);
    if (lastLockedDay !== null) await settlements?.settleEarlier(session, lastLockedDay);
    if (phase === "open" && Date.now() >= this.nextCheckUpAt)
      await duties.attempt("doctor", () => this.checkUp(session, game));

    if (session.sent.length > 0) return 0;
    const untilDue = dueAt * 1_000 - Date.now();
    const isIdle = phase === "open" && (latest ?? earlier) === undefined && untilDue > 0;
    return isIdle ? Math.min(untilDue, POLLS_IN_AN_IDLE_PAUSE * pollMs) : pollMs;
  }

  /** A session a round: it takes the chain's limits as they are now, and its list of transactions does not grow. */
  private async look({ deployment, account, archive }: Post): Promise<Session> {
    const { gasBudget, relays, usualRelays, log } = this.options;
    const stadium = await stadiumStatus(deployment);
    [this.backlog, this.stadium] = [await archive.backlog(stadium.lastLockedDay), stadium];
    return Session.open(deployment, account, {
      gasBudget,
      relays,
      usualRelays,
      onMined(sent) {
        log({ level: "info", event: "mined", ...sent });
      },
    });
  }

  private async finish(session: Session, { archive, game }: Post, day: bigint): Promise<void> {
    const waiting = await workOnDay(session, day);
    if (waiting.length > 0) {
      const terms = await readTerms(session.deployment, day);
      const awaited = (await readAwaitedWords(session.deployment, day)).map((word) => ({ terms, word }));
      return this.complainIfDue(session, awaited, `venue ${waiting.join(", ")}`);
    }
    // What holds the game up is its own duty's problem.
    if (game === undefined || (await game.isSettled(day))) await archive.record(day);
    else if (day !== this.stadium?.lastLockedDay) throw new Waiting(`Its ${game.name} have not been fought.`);
  }

  private async play(session: Session, game: DayGame): Promise<void> {
    const awaited = await game.advance(session);
    if (awaited) await this.complainIfDue(session, [awaited], `the ${game.name} of day ${awaited.day}`);
  }

  /** A word whose time has not come is no problem. */
  private async complainIfDue(session: Session, awaited: readonly Awaited[], whose: string): Promise<void> {
    const { rpc } = session.deployment;
    const expected = [];
    for (const { terms, word } of awaited) {
      await oracle.checkCanCome(rpc, terms, word);
      expected.push(await oracle.expected(rpc, terms, word));
    }
    if (expected.length > 0 && expected.every((each) => each?.isDue === false)) return;
    const why = await expected.find((each) => each?.isDue)?.explain(session.options);
    throw new Waiting(`The word of ${whose} has not come.${why === undefined ? "" : ` ${why}`}`);
  }

  private async lockIfDue(session: Session, game: DayGame | undefined, dueAt: number): Promise<void> {
    const { stadium, rpc } = session.deployment;
    // Asked for a stranger, since the operator's key could lock at any time; and of the next block, since the latest
    // may be long ago.
    if (await stadium.connect(reader(rpc, "pending")).canLock(ZeroAddress))
      this.options.log({ level: "info", event: "locked", day: await lockAndRequest(session, {}, game) });
    else if (isSecondBuild(session.deployment) && this.stadium?.importing) {
      if (Math.max(Date.now() / 1_000, (await getBlock(rpc)).timestamp) >= dueAt) throw new Waiting(IMPORT_IS_OPEN);
    } else if (Date.now() >= dueAt * 1_000)
      throw new Waiting("The day is due by the clock, but not by the node. The node or the chain may have stalled.");
  }

  private async reopenIfAllowed(session: Session): Promise<void> {
    const { stadium, rpc } = session.deployment;
    const { day } = await stadium.status();
    if (!(await stadium.connect(reader(rpc, "pending")).canReopen())) {
      // A game may rightly take hours, so it counts as a problem only from halfway to the time-out.
      const halfway = (this.stadium?.timesOutAt ?? Infinity) - Number(await stadium.timeout()) / 2;
      if (Math.max(Date.now() / 1_000, (await getBlock(rpc)).timestamp) < halfway) return;
      throw new Waiting("Half of the time-out has passed, and the draws or the game's battles are not done.");
    }
    await reopenDay(session);
    this.options.log({ level: "info", event: "reopened", day });
    this.nextCheckUpAt = 0;
  }

  /** Finds what would fail at the next lock while there is still time to mend it. */
  private async checkUp({ deployment, account, askedBudget }: Session, game: DayGame | undefined): Promise<void> {
    const findings = (await diagnose(deployment, account, askedBudget, game)).filter(({ status }) => status !== "ok");
    for (const { name, status, detail } of findings) {
      if (this.doctor.some((known) => known.name === name && known.status === status)) continue;
      this.options.log({ level: status === "failed" ? "error" : "warn", event: "doctor", check: name, detail });
    }
    this.doctor = findings;
    this.nextCheckUpAt = Date.now() + POLLS_BETWEEN_CHECK_UPS * this.pollMs;
  }
}
