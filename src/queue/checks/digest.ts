// What a reader wants to know of a replay: its sums, its changes of rule, and one player's part in it.
import type { TickResult } from "../rules/effects.js";
import { describeJump } from "../rules/jumps.js";
import type { Operation } from "../rules/operations.js";
import { hashOfText } from "../rules/tape.js";
import type { QueuedTicket } from "../rules/ticket.js";
import type { Step } from "./chunk.js";

export interface TapeNote {
  chunk: number;
  position: number;
  /** In Unix milliseconds. */
  at: number;
  detail: string;
}

export interface TapeDigest {
  entries: number;
  ticks: number;
  matches: number;
  timedOut: number;
  /** Each change of the rules, a setting or the policy, each jump of the clock, and each new failure of a script. */
  changes: TapeNote[];
  /** Null if no player was asked about. */
  player: { id: string; notes: TapeNote[] } | null;
}

/** Each side stands together, and the player's own comes first. */
function companyOf({ tickets, sides }: TickResult["matches"][number], player: string): string {
  const others = tickets.filter((other) => other.player !== player);
  const rivals = sides?.filter((side) => !side.includes(player)) ?? [];
  const named = (word: string, isAmong: (other: string) => boolean): string[] => {
    const names = others.filter((other) => isAmong(other.player)).map((other) => `${other.player} (${other.rating})`);
    return names.length === 0 ? [] : [` ${word} ${names.join(", ")}`];
  };
  return [
    ...named("with", (other) => !rivals.some((side) => side.includes(other))),
    ...rivals.flatMap((side) => named("against", (other) => side.includes(other))),
  ].join(",");
}

function describeTick(
  { matches, timedOut, held, calledOff }: TickResult,
  player: string,
  at: number,
): string | undefined {
  if (calledOff?.some((players) => players.includes(player)))
    return "A match was called off, since it changed while the tick ran.";
  const isTheirs = (ticket: QueuedTicket): boolean => ticket.player === player;
  const match = matches.find(({ tickets }) => tickets.some(isTheirs));
  const ticket = (match?.tickets ?? timedOut).find(isTheirs);
  if (ticket === undefined) return undefined;
  const wait = `after ${((at - ticket.since) / 1_000).toFixed(1)} s`;
  const hold = held?.find((each) => each.player === player)?.heldBy;
  if (match === undefined) return `Timed out ${wait}${hold ? `, held by: ${hold}` : ""}.`;
  const company = companyOf(match, player);
  return match.backfill
    ? `Sent ${wait}${company} to the running match ${match.backfill.match}, as match ${match.id}.`
    : `Matched ${wait}${company}, in match ${match.id}.`;
}

function describeChange(operation: Operation): string | undefined {
  if (operation.op === "upgrade") return `Moved to version ${operation.version} of the rules.`;
  if (operation.op !== "settings") return undefined;
  const { policy, ...plain } = operation.change;
  const changes = Object.entries(plain).map(([name, value]) => `${name} to ${String(value)}`);
  if (policy !== undefined)
    changes.push(
      `policy to ${policy ? `${policy.name} (SHA-256 ${hashOfText(policy.source).slice(2, 18)}…)` : "none"}`,
    );
  return `Set ${changes.join(", ")}.`;
}

function describeFor(player: string, { operation, effect: { refusal, result }, at }: Step): string | undefined {
  if (result) return describeTick(result, player, at);
  if (operation.op === "backfill") {
    const seat = refusal ? undefined : operation.backfill.sides.flat().find((each) => each.player === player);
    return seat && `Reported as playing in the match ${operation.backfill.match}, with the rating ${seat.rating}.`;
  }
  const ticket = operation.op === "enqueue" ? operation.tickets.find((each) => each.player === player) : undefined;
  if (ticket === undefined && !("player" in operation && operation.player === player)) return undefined;
  if (ticket && refusal?.code === "not queued")
    return "A ticket was sent again after it had left the queue, and was not queued twice.";
  if (refusal) return `A request to ${operation.op} was refused: ${refusal.message}`;
  if (ticket === undefined)
    return operation.op === "rate" ? `The rating was changed to ${operation.rating}.` : "Taken out of the queue.";
  const more = (["party", "region", "latency"] as const).flatMap((name) =>
    ticket[name] === undefined ? [] : `, ${name} ${ticket[name]}`,
  );
  return `Queued with the rating ${ticket.rating}${more.join("")}.`;
}

export class Digester {
  readonly digest: TapeDigest;
  private lastError: string | null = null;

  constructor(player: string | undefined) {
    this.digest = {
      entries: 0,
      ticks: 0,
      matches: 0,
      timedOut: 0,
      changes: [],
      player: player === undefined ? null : { id: player, notes: [] },
    };
  }

  add(step: Step): void {
    const { digest } = this;
    const { chunk, position, at, jump, operation, effect } = step;
    const note = (notes: TapeNote[], detail: string | undefined): void => {
      if (detail !== undefined) notes.push({ chunk, position, at, detail });
    };
    digest.entries++;
    if (digest.player) note(digest.player.notes, describeFor(digest.player.id, step));
    if (jump) {
      const counted = `${(step.waited / 1_000).toFixed(1)} s since the entry before count as waiting`;
      note(digest.changes, `The clock ${describeJump(jump)}, and ${counted}.`);
    }
    if (!effect.refusal) note(digest.changes, describeChange(operation));
    if (effect.result === undefined) return;
    const { matches, timedOut, policyError } = effect.result;
    if (!effect.goesOn) digest.ticks++;
    digest.matches += matches.length;
    digest.timedOut += timedOut.length;
    if (policyError !== null && policyError !== this.lastError)
      note(digest.changes, `The policy failed: ${policyError}`);
    this.lastError = policyError;
  }
}
