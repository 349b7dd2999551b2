// Single transactions of a day's battles: what a player pays who posts alone, and what one chunk takes.
import { readBanks } from "../../src/battles/files/banks.js";
import { workOnBattles } from "../../src/battles/operations/day.js";
import { demoInputs, demoSignerOf, skipTo } from "../../src/battles/operations/demo.js";
import { MAX_CHUNK_SEATS } from "../../src/battles/operations/model.js";
import { relay } from "../../src/battles/operations/relay.js";
import { bindSigners } from "../../src/battles/operations/signers.js";
import { arenaStatus, withArena } from "../../src/battles/operations/status.js";
import { advanceDay, deploy } from "../../src/battles/operations/with-draw.js";
import type { PlayerInput } from "../../src/battles/rules/commitment.js";
import { FIRST_CHOICE } from "../../src/battles/rules/rules.js";
import type { Account } from "../../src/chain/send.js";
import { withCommas } from "../../src/core/counts.js";
import { sum } from "../../src/core/list.js";
import { hashWords } from "../../src/core/words.js";
import { rosterOfIds } from "../../src/draw/operations/demo.js";
import { enroll } from "../../src/draw/operations/enroll.js";
import { Session } from "../../src/draw/operations/session.js";
import { markdownTable } from "./gas-report.js";
import { onFreshChain } from "./measure.js";

const IDS: Record<string, (index: number) => bigint> = {
  "Ids 1 to 256": (index) => BigInt(index + 1),
  "Every 500th id": (index) => BigInt(500 * index + 1),
  "Large ids, or names": (index) => hashWords(index),
};

const STEPS = ["A commitment", "Its reveal", "A reveal from a full batch", "A chunk of newcomers"];

/** The gas of each of `STEPS`. The first player commits alone, and the relay posts the others. */
async function measureSteps(account: Account, ids: bigint[]): Promise<number[]> {
  const deployment = withArena(await deploy(account, { battles: { banks: await readBanks() } }));
  const session = await Session.open(deployment, account);
  await enroll(session, rosterOfIds(ids));
  await bindSigners(
    session,
    ids.map((player) => ({ player, signer: demoSignerOf(player) })),
  );
  const day = await advanceDay(session);
  const [alone = [], inABatch = [], ...others] = await demoInputs(
    deployment,
    day,
    ids.map((id) => [id, FIRST_CHOICE]),
  );
  const post = async (inputs: PlayerInput[]): Promise<number> => {
    session.sent.length = 0;
    await relay(session, inputs);
    return sum(session.gasUsed("commit", "reveal"));
  };

  const { commitUntil, revealUntil } = await arenaStatus(deployment);
  await post([inABatch, ...others].flat());
  const commitment = await post(alone);
  await skipTo(account.rpc, commitUntil);
  const reveals = [await post(alone), await post(inABatch)];
  await post(others.flat());
  await skipTo(account.rpc, revealUntil);
  await workOnBattles(session);
  return [commitment, ...reveals, sum(session.gasUsed("settle"))];
}

export async function battleStepsTable(): Promise<string> {
  const rows = [];
  for (const [name, idAt] of Object.entries(IDS)) {
    const ids = Array.from({ length: MAX_CHUNK_SEATS }, (_, index) => idAt(index));
    const gas = await onFreshChain(name, (account) => measureSteps(account, ids));
    rows.push([name, ...gas.map((each) => withCommas(each))]);
  }
  return markdownTable(["Gas of one transaction", ...STEPS], rows);
}
