import { expect } from "chai";
import { withoutEstimates } from "../../scripts/support/no-estimates.js";
import { sum } from "../../src/core/list.js";
import { numberedRoster } from "../../src/draw/operations/demo.js";
import { advanceDay, deploy, diagnose, enroll, lockDay, reopenDay, Session, shapeOfCount } from "../../src/operate.js";
import { failureOf } from "../support/process.js";
import { expectEstimated, expectVerified, nodeFor, waitAMoment } from "./support.js";

const PLAYERS = 2_000;

describe("end to end: a gas budget under Amsterdam", () => {
  const node = nodeFor("amsterdam");
  let deployment;
  const sessionWith = (gasBudget) => Session.open(deployment, node.account, { gasBudget });

  before(async () => {
    deployment = await deploy(node.account);
    await enroll(await sessionWith(undefined), numberedRoster(PLAYERS));
  });
  beforeEach(() => waitAMoment(node));

  it("takes middling steps, and so the cheap way, where neither the whole nor a third of its work fits", async () => {
    const session = await sessionWith(3_500_000);
    const day = await advanceDay(session, { day: await lockDay(session) });
    await expectVerified(deployment, day);
    await reopenDay(session);

    const draws = session.gasUsed("draw");
    expect((await deployment.matchmaker.progressOf(day, 0)).loaded).to.equal(0n);
    expect(draws[0]).to.be.within(3_000_000, 3_500_000);
    expect(sum(draws) / PLAYERS).to.be.below(5_500);
    await expectEstimated(session, { venues: [shapeOfCount(PLAYERS)] });
  });

  it("is refused before the lock if it is too small, and says what each step needs if that is overruled", async () => {
    await enroll(await sessionWith(undefined), numberedRoster(800), { sync: true });
    const small = await sessionWith(500_000);
    const findings = await diagnose(deployment, node.account, 500_000);
    const { status, detail } = findings.find(({ name }) => name === "gas budget");
    expect(status).to.equal("failed");
    expect((await failureOf(lockDay(small))).message).to.contain(detail);
    expect(small.sent).to.deep.equal([]);

    const day = await lockDay(small, { force: true });
    const { message } = await failureOf(advanceDay(small, { day }));
    expect(message).to.match(/step to freeze fails within 500000 gas: it needs \d{6}\. Raise --gas-budget/);

    const advised = Number(/need up to (\d+)/.exec(detail)[1]);
    const session = await Session.open(deployment, withoutEstimates(node.account), { gasBudget: advised });
    await expectVerified(deployment, await advanceDay(session, { day }));
    expect(Math.max(...session.sent.map(({ gasUsed }) => gasUsed))).to.be.within(0.6 * advised, advised);
  });
});
