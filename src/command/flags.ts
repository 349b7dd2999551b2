// What a flag is, and those that mean the same for every feature. A feature's own are in its commands/flags.ts.

export interface Flag {
  /** What its value is called. A switch has none. */
  value?: string;
  help: string;
  /** Given twice, its values are joined by a comma, and the first is not lost. */
  isList?: boolean;
  /** Given twice it is refused, since people will try that and the first would be lost. */
  isSingle?: boolean;
}

/** The values that these flags give. */
export type Typed<Definitions> = {
  [Name in keyof Definitions]?: Definitions[Name] extends { value: string } ? string : boolean;
};

export const nodeFlags = {
  rpc: { value: "url", help: "A JSON-RPC node of the chain (default: the variable DRAWPROOF_RPC)" },
  rpcTimeout: { value: "duration", help: "How long the node may take over one request (default: 30s)" },
};

export const keyFlags = {
  keystore: { value: "file", help: "Sign with the key in this encrypted JSON keystore" },
  passwordFile: {
    value: "file",
    help: "The keystore's password (default: the variable DRAWPROOF_PASSWORD, or it asks)",
  },
  keyFile: { value: "file", help: "Sign with the private key in this file" },
};

export const sendFlags = {
  ...keyFlags,
  maxFee: { value: "gwei", help: "Never pay more than this for a unit of gas" },
  replaceAfter: { value: "duration", help: "Raise the fees of a transaction that is pending this long (default: 2m)" },
};

/** For what only the operator may do. */
export const draftFlags = {
  calldata: { help: "Print the operator's calls, and do not send them" },
  safeBatch: { value: "file", help: "Write the operator's calls for Safe's Transaction Builder, and do not send them" },
};

export const rosterFlags = {
  idColumn: { value: "column", help: "The column that identifies a player, by header or number" },
  nameColumn: { value: "column", help: "The column of names to show, by header or number" },
  sheet: { value: "sheet", help: "The sheet of an .xlsx file" },
  encoding: { value: "name", help: "A text file's encoding, as windows-1250 (default: UTF-8 if it is, else a guess)" },
};

export const commonFlags = {
  address: { value: "address", help: "The contract (default: the one deployed from this folder)" },
  apart: {
    value: "column",
    help: "Keep apart the players who have the same value in this column, by header or number",
  },
  port: { value: "port", help: "The port on 127.0.0.1; 0 takes a free one" },
  creation: {
    value: "hashes",
    help: "The transactions that created the contracts, with commas between, for a node that has pruned old state",
  },
  entrants: { help: "For a draw from a list: also show the whole list, with its weights, pots and clubs" },
  evidence: { value: "file", help: "Also save what was checked, for `drawproof verify FILE`" },
  format: { value: "format", help: "table, csv or json (default: by the ending of --out, else table)" },
  gasBudget: { value: "gas", help: "The most gas for one transaction, from 500000 (default: what the chain allows)" },
  json: { help: "Print one JSON document" },
  out: { value: "file", help: "Write to this file, not to standard output" },
  overwrite: { help: "Replace the CSV file at --out even if that loses what was typed into it" },
  player: { value: "player", help: "Also answer for this player, by id or by name" },
  ratingColumn: { value: "column", help: "The column of ratings, by header or number" },
  retries: { value: "count", help: "How often to repeat a request that the node puts off, 0 to 20 (default: 7)" },
  roster: { value: "file", help: "Draw the players in this file" },
  seed: { value: "number", help: "What the words are made from, in decimal or as 0x hex (default: 0)" },
  word: { value: "word", help: "The VRF word, in decimal or as 0x hex" },
  yes: { help: "On a public network, do not ask before sending" },
};

/** Flags as the user typed them. A feature adds its own by `declare module`. */
export interface Args extends Typed<
  typeof nodeFlags & typeof sendFlags & typeof draftFlags & typeof rosterFlags & typeof commonFlags
> {}

/** A command's flags, in the order of its help. */
export type Flags = { [Name in keyof Args]?: Flag };

/** Of a flag that takes a value. */
export type FlagName = { [Name in keyof Args]-?: Args[Name] extends string | undefined ? Name : never }[keyof Args];

/** The same flag, as one command explains it. */
export function meaning<Definition extends Flag>(flag: Definition, help: string): Definition {
  return { ...flag, help };
}

/** For a command that gives a result as a table, a sheet or a page to print. */
export const sheetFlags = {
  format: meaning(commonFlags.format, "table, csv, html or json (default: by the ending of --out, else table)"),
  out: commonFlags.out,
  overwrite: commonFlags.overwrite,
};

/** `gasBudget` is typed as `--gas-budget`. */
export function spell(flag: string): string {
  return `--${flag.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}
