import type { Typed } from "../../command/flags.js";

export const pointFlags = {
  winPoints: { value: "points", help: "What a win gives (default: 1)" },
  drawPoints: { value: "points", help: "What a draw gives (default: 0.5)" },
  byePoints: { value: "points", help: "What a bye gives (default: 1; in a round robin, 0)" },
};

/** Fixed when an event is created. */
export const termFlags = {
  system: {
    value: "system",
    help: "weighted, round-robin, double-round-robin, grouped or classic (default: weighted)",
  },
  sides: { value: "yes|no", help: "Whether it matters who is at home, as colours do in chess (default: yes)" },
  ...pointFlags,
  tieBreaks: {
    value: "names",
    help: "In order, with commas between (default: buchholz,buchholz-cut1,sonneborn-berger,direct-encounter)",
  },
  edition: { value: "year", help: "FIDE's tie-break regulations of 2023, 2024 or 2026 (default: 2026)" },
  rounds: { value: "count", help: "The number of rounds. Players will see any later change of it (default: open)" },
  title: { value: "text", help: "The event's title (default: the file's name)" },
};

export const swissFlags = {
  recommit: { help: "Replace a round's commitment whose time has not come, and show the players the new fingerprint" },
  correct: { help: "Replace results that were entered before. Players will see each correction" },
  from: { value: "file", help: "A sheet of results: CSV, TSV, .xlsx or JSON" },
  host: { value: "yes|no", help: "Whether the player can host a match" },
  hostColumn: { value: "column", help: "The column that says who can host, by header or number" },
  leaveOpen: { help: "Pair though some matches have no result yet. They give no points until they do" },
  match: { value: "number", help: "The match, as the pairings number it" },
  name: { value: "name", help: "A name to show beside the id" },
  rating: { value: "rating", help: "A whole number (default: 1500)" },
  reason: { value: "text", help: "Why, for the players to read" },
  result: {
    value: "result",
    help: "home, away, draw, home forfeits, away forfeits, cancelled, none, or a score; with --player also win, loss, forfeit",
  },
  round: { value: "number", help: "The round, from 1 (default: the latest)" },
  winner: { value: "player", help: "Who won, by id or by name" },
};

export const arrangingFlags = {
  and: { value: "player", help: "The other player" },
  away: { value: "player", help: "Who is away, or has Black" },
  cancel: { help: "Take the bye back" },
  home: { value: "player", help: "Who is at home, or has White" },
  lift: { help: "Let them meet again; with nobody named, everybody" },
  missed: {
    value: "points",
    help: "What each round gives that the player has missed: half, full or zero (default: zero)",
  },
  points: { value: "points", help: "half for a draw's points, zero, or full for a win's (default: half)" },
  until: { value: "round", help: "The last round in which they are kept apart (default: all)" },
};

/** What the RoundBook's commands say here. */
export const swissOnBook = {
  group: "swiss",
  serves: "events and queues",
  deployWith: "`swiss deploy` or `queue deploy`",
  next: "swiss register EVENT",
};

declare module "../../command/flags.js" {
  interface Args extends Typed<typeof termFlags & typeof swissFlags & typeof arrangingFlags> {}
}
