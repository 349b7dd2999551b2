// All that the draw knows of the game that is played on a day's matches.
import type { Budget } from "../../chain/budget.js";
import type { Compiled } from "../../chain/creation/blank.js";
import type { Creator } from "../../chain/creator.js";
import type { Account } from "../../chain/send.js";
import type { Proposal } from "../../chain/submit.js";
import type { Consumer, PendingWord, Terms } from "../../randomness/source.js";
import type { Deployment } from "../contracts.js";
import type { DayTerms, Load, Shape } from "./gas-model.js";
import type { Session } from "./session.js";

/** The game of one deployment. */
export interface DayGame {
  /** A plural, for messages and as the keeper's duty: "battles". */
  name: string;
  /** It asks for words on the draw's terms. */
  contract: Consumer;
  model(): Promise<GameModel>;
  /** Does all that can be done without waiting. Returns the word that the game then waits for, if it is one. */
  advance(session: Session): Promise<{ day: bigint; terms: Terms; word: PendingWord } | undefined>;
  isSettled(day: bigint): Promise<boolean>;
}

/** What a game adds to a day, on paper. */
export type GameModel = (
  venues: readonly Shape[],
  budget: Budget,
  terms: DayTerms,
) => Load & { words: number; calldataBytes: number };

/** Checks all that can be checked of a game's deployment before anything is paid for. */
export type GamePlanner = (account: Account, stadium: { token?: string; timeout: number }) => Promise<GamePlan>;

/** A game's deployment, which follows that of its Stadium, from the same Creator. */
export interface GamePlan {
  gas: bigint;
  fixed: Proposal["fixed"];
  /** The contract that is to be the Stadium's game, and asks for words. It is the game's largest. */
  contract: Compiled;
  carryOut(deployment: Deployment, creator: Creator): Promise<Deployment>;
}
