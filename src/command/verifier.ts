import type { Sealed } from "../core/evidence/envelope.js";
import { playerText } from "../core/players.js";
import type { Query, Verified } from "../core/protocol.js";
import type { Context } from "./context.js";
import { creationHints } from "./creations.js";
import type { Args } from "./flags.js";
import { parseCount, refuse } from "./parse.js";
import type { Detail, ReportView } from "./report.js";

/** What `verify` or `export` asks of a feature. */
export interface Request extends Context {
  /** Evidence that is exported has to stand alone. */
  purpose: "verify" | "export";
  /** What all the features' flags add to a query. */
  options: (asksNode?: boolean) => Promise<Query>;
}

/** A feature's part in `verify` and `export`. */
export interface Verifier extends ReportView {
  /** What its flags add to any query. */
  options?(args: Args): Query | Promise<Query>;
  /** Verifies the subject that the flags name. Undefined if that is not one of its own. */
  verify?(request: Request): Promise<(Verified<Sealed> & { detail?: Detail }) | undefined>;
  /** Those of its flags that choose what to read, and so do not go with a file. */
  notWithFile?: readonly (keyof Args)[];
  /** Refuses a file of its own that is easily taken for evidence. */
  refuseFile?(text: string): void;
  /** What its flags mean for a file of this kind, and the subject that they expect. It refuses those that do not fit. */
  fileOptions?(args: Args, evidence: Sealed, kind: string): Query | Promise<Query>;
}

/** `asksNode` is false where only a file is read. */
export async function parseQuery(context: Context, verifiers: readonly Verifier[], asksNode = true): Promise<Query> {
  const { args, onProgress } = context;
  if (!asksNode) refuse(args, ["creation"], "Without --rpc there is no node to look transactions up in.");
  if (args.player !== undefined) playerText(args.player);
  const query: Query = {
    player: args.player,
    entrants: args.entrants,
    retries: parseCount(args, "retries", 0, 20),
    onProgress,
  };
  for (const verifier of verifiers) Object.assign(query, await verifier.options?.(args));
  return { ...query, creations: asksNode ? await creationHints(context) : undefined };
}
