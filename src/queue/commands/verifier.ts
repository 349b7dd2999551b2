import { parseEvent } from "../../book/commands/parse.js";
import type { Args } from "../../command/flags.js";
import { NoNodeError } from "../../command/lazy-rpc.js";
import { parse, parseAddress, refuse } from "../../command/parse.js";
import type { Verifier } from "../../command/verifier.js";
import { expectSubjectOf } from "../../core/protocol.js";
import { readText } from "../../files/text.js";
import { parseReceipt } from "../checks/receipt.js";
import { httpTape } from "../checks/source.js";
import { engineFor, tapeProtocol, verifyTape } from "../checks/verify.js";
import type { TicketReceipt } from "../rules/receipt.js";
import { tapeLines } from "./print/tape.js";

const MAX_RECEIPT_BYTES = 65_536;

async function readReceipt({ receipt }: Args): Promise<TicketReceipt | undefined> {
  return receipt === undefined ? undefined : parseReceipt(await readText(receipt, MAX_RECEIPT_BYTES));
}

function parseChunks(args: Args): [number, number] | undefined {
  return parse(args, "chunks", "a chunk's number, or a range such as 10-20", (text) => {
    const [, first, last = first] = /^(\d{1,12})(?:-(\d{1,12}))?$/.exec(text) ?? [];
    return Number(first) >= 1 && Number(last) >= Number(first) ? [Number(first), Number(last)] : undefined;
  });
}

/** `ofDays` are the flags that mean nothing for a tape. */
export function tapeVerifier(ofDays: readonly (keyof Args)[]): Verifier {
  return {
    notWithFile: ["service", "chunks"],
    lines: ({ tape }) => (tape ? tapeLines(tape) : []),

    async verify({ rpc, args, options }) {
      if (args.service === undefined) {
        refuse(args, ["chunks", "receipt"], "Only a tape has chunks and receipts; give its --service.");
        return undefined;
      }
      refuse(args, ofDays, "A tape has no days.");
      const hasNode = await rpc.request({ method: "eth_chainId" }).then(
        () => true,
        (error: unknown) => !(error instanceof NoNodeError),
      );
      const verification = await verifyTape(httpTape(args.service.trim()), {
        ...(await options(hasNode)),
        chunks: parseChunks(args),
        receipt: await readReceipt(args),
        rpc: hasNode ? rpc : undefined,
      });
      const { evidence } = verification;
      if (evidence) expectSubjectOf(tapeProtocol, evidence, parseAddress(args, "address"), { event: parseEvent(args) });
      return verification;
    },

    async fileOptions(args, evidence, kind) {
      if (kind !== tapeProtocol.kind) refuse(args, ["receipt"], "Only a tape has receipts.");
      return { receipt: await readReceipt(args), engine: await engineFor(evidence) };
    },
  };
}
