import { expect } from "chai";
import { sum } from "../../src/core/list.js";
import { dayGas, numberedRoster } from "../../src/draw/operations/demo.js";
import { advanceDay, deploy, enroll, reopenDay, Session, shapeOfCount } from "../../src/operate.js";
import { gasSnapshot } from "../support/gas-snapshot.js";
import { expectEstimated, expectVerified, nodeFor } from "./support.js";

const PLAYERS = 10_000;

/** From the deployment to the verdict. Returns the session that sent the day. */
async function playDay({ account }) {
  const deployment = await deploy(account);
  await enroll(await Session.open(deployment, account), numberedRoster(PLAYERS));
  const session = await Session.open(deployment, account);
  await expectVerified(deployment, await advanceDay(session));
  await reopenDay(session);
  await expectEstimated(session, { venues: [shapeOfCount(PLAYERS)] });
  return session;
}

describe("end to end: 10,000 players on EthereumJS, under Osaka", () => {
  const node = nodeFor("osaka");

  it("are drawn and verified for the gas that they take on anvil", async () => {
    expect(sum(Object.values(dayGas(await playDay(node))))).to.equal(gasSnapshot["10,000, matches: gas"]);
  });
});

describe("end to end: 10,000 players on EthereumJS, under Amsterdam", () => {
  const node = nodeFor("amsterdam");

  it("are drawn and verified for at most 5,000 gas each, in at most 8 transactions", async () => {
    const transactions = (await playDay(node)).gasUsed("lock", "freeze", "request", "draw");
    expect(sum(transactions) / PLAYERS).to.be.within(4_000, 5_000);
    expect(transactions).to.have.length.at.most(8);
  });
});
