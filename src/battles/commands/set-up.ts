import { isDrafting } from "../../chain/draft.js";
import type { Created } from "../../chain/send.js";
import { deployer } from "../../command/creations.js";
import type { Args } from "../../command/flags.js";
import { parseAddress, parseCount, parseDuration } from "../../command/parse.js";
import { writeRecord } from "../../command/record.js";
import { type Output, printNote } from "../../command/run.js";
import { counted } from "../../core/counts.js";
import { InputError } from "../../core/errors.js";
import { type DrawContext, findDeployment, openSession, recordOf } from "../../draw/commands/context.js";
import { draftOutput } from "../../draw/commands/draft-output.js";
import { draftingAs, wantsDraft } from "../../draw/commands/operator.js";
import { recordPath } from "../../draw/commands/record.js";
import type { Deployment } from "../../draw/contracts.js";
import { readLimited } from "../../files/bytes.js";
import { MAX_FILE_BYTES } from "../../files/limits.js";
import { readBanks } from "../files/banks.js";
import { parseSigners } from "../files/signers.js";
import { type ArenaOptions, deployArena } from "../operations/deploy.js";
import { MAX_CHUNK_SEATS } from "../operations/model.js";
import { bindSigners, strangersAmong } from "../operations/signers.js";

export async function parseArenaOptions(args: Args): Promise<ArenaOptions> {
  const rules = parseAddress(args, "rules");
  return {
    rules,
    signers: parseAddress(args, "signers"),
    commitWindow: parseDuration(args, "commitWindow"),
    revealWindow: parseDuration(args, "revealWindow"),
    chunkSeats: parseCount(args, "chunkSeats", 2, MAX_CHUNK_SEATS),
    banks:
      rules !== undefined && args.banks === undefined
        ? []
        : await readBanks(args.banks, { encoding: args.encoding, onNote: printNote }),
  };
}

/** Without the local oracle's contracts and the banks' pages, whose creation no verdict rests on. */
export async function toPublish({ addresses, arena }: Deployment, created: readonly Created[]): Promise<Created[]> {
  const checked = [...Object.values({ ...addresses }), ...(arena ? [await arena.rules(), await arena.signers()] : [])];
  return created.filter(({ address }) => checked.includes(address));
}

export async function deployArenaAction(context: DrawContext): Promise<Output> {
  const [options, before] = [await parseArenaOptions(context.args), await findDeployment(context)];
  if (before.arena)
    throw new InputError(
      `This Stadium has the Arena ${before.addresses.arena ?? ""}. A second would fight the same days again.`,
    );
  const [payer, created] = await deployer(context);
  const account = wantsDraft(context) ? await draftingAs(context, await before.stadium.owner(), payer) : payer;
  const deployment = await deployArena(before, account, options);
  const { addresses } = deployment;
  const record = await recordOf(context, deployment);
  const recorded = [...(record?.creations ?? []), ...created];
  if (record) await writeRecord(await recordPath(context), { ...record, arena: addresses.arena, creations: recorded });
  const creations = await toPublish(deployment, created);
  const drafted = isDrafting(account) ? await draftOutput(context, account) : undefined;
  return {
    json: () => ({ ...addresses, creations, ...drafted?.json() }),
    lines: () => [
      `Arena ${addresses.arena}`,
      "The Stadium does not name it, so give this address to the players and the keeper. Reopening will not wait for its battles.",
      ...(drafted?.lines() ?? []),
    ],
  };
}

export async function signersAction(context: DrawContext, file = ""): Promise<Output> {
  const bindings = await parseSigners(await readLimited(file, MAX_FILE_BYTES), {
    ...context.args,
    fileName: file,
    onNote: printNote,
  });
  const session = await openSession(context);
  const named = await bindSigners(session, bindings);
  const unchanged = bindings.length - named;
  const strangers = await strangersAmong(session.deployment, bindings);
  const [first] = strangers;
  const drafted = isDrafting(session.account) ? await draftOutput(context, session.account) : undefined;
  return {
    note:
      first &&
      `${counted(strangers.length, "player")} in the file never enrolled, the first on line ${first.line}. A name must be spelt as it is enrolled, or that player has no signer.`,
    json: () => ({ named, unchanged, notEnrolled: strangers.length, transactions: session.sent, ...drafted?.json() }),
    lines: () =>
      drafted?.lines() ?? [`Named the signer of ${counted(named, "player")}; ${unchanged} had theirs already.`],
  };
}
