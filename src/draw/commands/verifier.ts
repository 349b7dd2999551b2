import { findBook } from "../../book/contract.js";
import { parseCount, parseUint, refuse, required } from "../../command/parse.js";
import type { Request, Verifier } from "../../command/verifier.js";
import { InputError } from "../../core/errors.js";
import type { Report } from "../../core/report.js";
import { auditDays } from "../checks/audit.js";
import { verifyForeign } from "../checks/foreign/verify.js";
import type { GameChecks } from "../checks/game.js";
import { dayProtocol } from "../checks/protocol.js";
import { ForeignContractError } from "../contracts.js";
import { chosenDay, findAddress } from "./context.js";
import { readUsersRoster, type UsersRoster } from "./users-roster.js";

/** The flags of `verify` that only a day has a use for. */
export const DAY_FLAGS = ["day", "venue", "all", "roster", "apart", "fromBlock", "toBlock"] as const;

async function replayForeign({ rpc, args, options }: Request, address: string, roster: UsersRoster): Promise<Report> {
  refuse(
    args,
    ["player", "evidence", "trustOracle", "creation", "apart"],
    "A contract that is not ours can only be replayed.",
  );
  const venue = parseCount(args, "venue", 0, 255);
  return verifyForeign(rpc, {
    ...(await options()),
    address,
    day: required("day", parseUint(args, "day")),
    venue,
    roster: roster.inOrder(venue),
    fromBlock: parseCount(args, "fromBlock", 0, Number.MAX_SAFE_INTEGER),
    toBlock: parseCount(args, "toBlock", 0, Number.MAX_SAFE_INTEGER),
  });
}

/** For an address that has turned out to be no Stadium. */
async function refuseBook({ rpc }: Request, address: string): Promise<void> {
  const book = await findBook(rpc, address);
  if (book !== undefined)
    throw new InputError(
      `That is a RoundBook, whose latest event is number ${await book.contract.eventCount()}. Say which with --event.`,
    );
}

export function dayVerifier(game: GameChecks): Verifier {
  const protocol = dayProtocol(game);
  return {
    notWithFile: ["all", "venue", "fromBlock", "toBlock"],
    options: ({ venue }) => ({ venue }),

    async verify(request) {
      const { rpc, args, purpose, options } = request;
      const query = { ...(await options()), address: await findAddress(request) };
      if (args.all) {
        refuse(args, ["day", "player", "evidence", "roster", "apart"], "--all audits every day.");
        return { report: await auditDays(rpc, game, query), evidence: null, detail: "summary" };
      }
      const roster = await readUsersRoster(args);
      const forFile = purpose === "export" || args.evidence !== undefined;
      try {
        return await protocol.verify(rpc, { ...query, day: await chosenDay(request), ...roster?.options, forFile });
      } catch (error) {
        if (!(error instanceof ForeignContractError) || purpose === "export") throw error;
        await refuseBook(request, query.address);
        if (roster !== undefined)
          return { report: await replayForeign(request, query.address, roster), evidence: null };
        throw new InputError(`${error.message} If it emits the four published events, give its players with --roster.`);
      }
    },

    async fileOptions(args, _, kind) {
      if (kind !== protocol.kind) refuse(args, ["roster", "apart"], "This evidence has its players.");
      return { day: parseUint(args, "day"), ...(await readUsersRoster(args))?.options };
    },
  };
}
