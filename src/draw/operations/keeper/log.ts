import type { Purpose } from "../../../chain/sender.js";

/** A game adds its own, with `declare module`. */
export interface KeeperEvents {
  draw:
    | { event: "started"; stadium: string; chainId: number; account: string }
    | { event: "listening"; url: string }
    | { event: "broadcast"; hash: string; nonce: number; maxFee: bigint; replaces: string | undefined }
    | { event: "mined"; purpose: Purpose; hash: string; gasUsed: number }
    | { event: "locked" | "reopened" | "reorganised"; day: bigint }
    | { event: "finished"; day: bigint; timedOut: boolean }
    | { event: "undelivered"; detail: string }
    | { event: "verified" | "mismatch"; day: bigint; file: string; detail: string }
    | { event: "doctor"; check: string; detail: string }
    | { event: "waiting"; duty: string; detail: string }
    | { event: "failed"; duty: string; detail: string; retryInMs: number }
    | { event: "recovered"; duty: string }
    | { event: "stopped" };
}

export interface Logged {
  level: "info" | "warn" | "error";
}

/** One line of the keeper's log. docs/keeper.md lists the events. */
export type KeeperEvent = Logged & KeeperEvents[keyof KeeperEvents];

export type Log = (event: KeeperEvent) => void;
