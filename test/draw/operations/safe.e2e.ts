import { expect } from "chai";
import { startEthereumJs } from "../../../scripts/support/ethereumjs/node.js";
import { Safe } from "../../../scripts/support/safe.js";
import { parseRoster } from "../../../src/index.js";
import { deploy, draftingFor, enroll, firstAccount, safeBatches, Session } from "../../../src/operate.js";

describe("end to end: a Safe under Amsterdam's prices", () => {
  let node;
  before(async () => (node = await startEthereumJs("amsterdam")));
  after(() => node.stop());

  it("executes each batch of an enrolment that is mostly new state", async () => {
    const account = await firstAccount(node.rpc);
    const safe = await Safe.deploy(account);
    const deployment = await deploy(account, { operator: safe.address });
    const operator = draftingFor(node.rpc, safe.address, { isBatched: true });
    const names = Array.from({ length: 80 }, (_, index) => `Player ${index}`);
    await enroll(
      await Session.open(deployment, operator),
      await parseRoster(Buffer.from(["name", ...names].join("\n"))),
    );

    const batches = await safeBatches(operator);
    expect(batches.length).to.be.above(1);
    for (const { transactions } of batches) await safe.execute(transactions);
    expect(await deployment.stadium.venueSize(0)).to.equal(80n);
  });
});
