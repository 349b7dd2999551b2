// One player's part in each format, as plain data for the page.
import type { Table } from "../../../src/core/format.js";
import type { PlayerReport } from "../../../src/draw/checks/report.js";
import type { TapeNote } from "../../../src/queue/checks/digest.js";
import type { SwissPlayerReport } from "../../../src/swiss/checks/player.js";
import type { Standing } from "../../../src/swiss/rules/standings.js";
import type { Judgement } from "../outcome.js";

export interface DayPart extends Pick<PlayerReport, "match" | "transactions"> {
  kind: "day";
  player: string;
  venue: number;
  /** Null until the draw. */
  seat: number | null;
  opponent: string | null;
  /** Of the battle, once it is fought. */
  outcome: string | null;
  groups: [title: string, text: string][];
}

export interface SwissPart extends Pick<SwissPlayerReport, "rounds"> {
  kind: "swiss";
  player: string;
  standing: Standing;
}

export interface TapePart {
  kind: "tape";
  player: string;
  notes: TapeNote[];
  /** What keeps the player's receipt from holding, if one was given. */
  ofReceipt: string | undefined;
  /** A tape's verdict depends on whether the player's part in it is anchored. */
  judged: Judgement;
}

/** In a format that has no view of its own. */
export interface ListedPart {
  kind: "listed";
  /** Their result and odds, if the format tells them. */
  tables: Table[];
  /** For each table of the result, the rows that they are in. */
  rows: number[][];
}

export type Part = DayPart | SwissPart | TapePart | ListedPart;
