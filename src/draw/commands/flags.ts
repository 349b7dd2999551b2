import type { Typed } from "../../command/flags.js";

/** Fixed by `deploy`. */
export const stadiumFlags = {
  venues: { value: "venues", help: "How many venues, or their names with commas between (default: 1)" },
  operator: { value: "address", help: "Who gets every role, such as a Safe (default: the account that deploys)" },
  token: { value: "address", help: "An ERC-721 whose owners act for their tokens" },
  game: { value: "address", help: "The game contract, whose battles the reopening waits for" },
  gate: { value: "address", help: "An IGate, which may refuse entry to a venue (default: the game, if it is one)" },
  firstDay: { value: "index", help: "The first day's index (default: 1)" },
  lockTime: { value: "time", help: "When the first day falls due, as 2030-01-31T18:00Z (default: in one period)" },
  period: { value: "duration", help: "The time from one day to the next, as 90s, 30m, 12h or 7d (default: 1d)" },
  openWindow: { value: "duration", help: "The shortest time open between days (default: 1h; on a local chain 1s)" },
  timeout: { value: "duration", help: "How long after a lock anyone may reopen, 1h to 30d (default: half the period)" },
};

export const drawFlags = {
  address: {
    value: "address",
    help: "The Stadium, its Matchmaker or its Arena (default: the one deployed from this folder)",
  },
  all: { help: "Audit every day of the deployment" },
  day: { value: "index", help: "The day (default: the one that was locked last)" },
  draws: { value: "count", help: "How many draws of each size, from 1000 to 1000000 (default: 30000)" },
  dryRun: { help: "Only compare the two rosters, and send nothing" },
  events: { value: "level", help: "What the draw logs: trace, matches or compact (default: matches)" },
  finishImport: { help: "Afterwards, leave the tokens to their owners for good" },
  force: { help: "Lock even if the doctor finds that the day would stall" },
  fromBlock: { value: "number", help: "For a contract that is not ours: the first block to search (default: 0)" },
  gasPrice: { value: "gwei", help: "The price of gas (default: the chain's now)" },
  groups: {
    value: "sizes",
    help: "Test keeping groups of these sizes apart, as 9,4,20x1 for 9, 4 and 20 singles; or default, for eight fields",
  },
  into: {
    value: "venues",
    help: "The successor's venue for each old one, with commas between (default: by name, and else by number)",
  },
  order: { value: "order", help: "stored, or recomputed from the word whenever it is read (default: stored)" },
  owner: { value: "address", help: "Only the matches of this owner's tokens" },
  players: { value: "count", help: "Draw the ids 1 to this number (default: 10000)" },
  rule: { value: "rule", help: "uniform or classic (default: uniform)" },
  sizes: { value: "sizes", help: "Numbers of players, with commas between (default: 4,5,6,7,10,11,100,101)" },
  skipRefused: { help: "Leave out the players whom the gate refuses, and enrol the others" },
  sync: { help: "Also remove the players who are not in the file" },
  toBlock: { value: "number", help: "For a contract that is not ours: the last block to search (default: the latest)" },
  venue: { value: "venue", help: "One venue, by its name or its number from 0" },
  venueColumn: { value: "column", help: "The column of venues, by header or number" },
};

declare module "../../command/flags.js" {
  interface Args extends Typed<typeof stadiumFlags & typeof drawFlags> {}
}
