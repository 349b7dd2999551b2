import { expect } from "chai";
import { firstAccount } from "../../../src/chain/send.js";
import { draw, InputError, UnavailableError } from "../../../src/index.js";
import { startAnvil } from "../../../src/chain/anvil.js";
import { reopenDay } from "../../../src/draw/operations/day.js";
import { advanceDay, deploy } from "../../../src/battles/operations/with-draw.js";
import { answerFor, deployLocalOracle } from "../../../src/randomness/chainlink/operations/local.js";
import { Session } from "../../../src/draw/operations/session.js";
import { dayStatus } from "../../../src/draw/operations/status.js";
import { keyHashOf } from "../../../src/randomness/chainlink/vrf/proof.js";
import { publicKeyOf } from "../../../src/randomness/chainlink/vrf/prove.js";
import { account, DAY, range, rpc, setUp, time } from "../../support/chain.js";
import { failureOf } from "../../support/process.js";

const stages = async ({ deployment }, day) => (await dayStatus(deployment, day)).venues.map(({ stage }) => stage);

describe("operating a day", () => {
  it("completes it with one request a draw, wherever it was interrupted", async () => {
    const players = range(0, 41, 256n);
    const world = await setUp({ venues: 2, players });
    let runs = 0;
    for (let finished = false; !finished; runs++) {
      // Each run sends one transaction, and then loses the node.
      let sent = false;
      const request = (call) => {
        if (sent) return Promise.reject(new Error("gone"));
        sent = call.method === "eth_sendTransaction";
        return rpc.request(call);
      };
      const session = await Session.open(world.deployment, { ...account, rpc: { request } }, { gasBudget: 500_000 });
      finished = await advanceDay(session).then(
        () => true,
        (error) => (expect(error).to.be.instanceOf(UnavailableError), false),
      );
    }
    expect(runs).to.be.above(4);
    expect(await world.pairing(1n)).to.deep.equal(draw(players, await world.wordOf(1n)));
    expect(await world.matchmaker.queryFilter("RequestSent")).to.have.length(1);
  });

  it("does nothing when run again, also after the reopening, until the next day is due", async () => {
    const world = await setUp({ players: range(1, 4) });
    await advanceDay(world.session);
    expect(await reopenDay(world.session)).to.equal(2n);
    const sent = world.session.sent.length;
    expect([await advanceDay(world.session), await reopenDay(world.session)]).to.deep.equal([1n, 2n]);
    expect(world.session.sent).to.have.length(sent);

    await time.increase(2 * DAY);
    expect(await advanceDay(world.session)).to.equal(2n);
  });

  it("waits for an oracle that is not the local one, says so, and can reopen without it", async () => {
    const world = await setUp({ venues: 2, players: range(1, 4) });
    await world.coordinator.registerProvingKey(publicKeyOf(5n), 1);
    await world.matchmaker.configure(0, 0, { ...world.vrf, keyHash: keyHashOf(publicKeyOf(5n)) });
    const error = await failureOf(advanceDay(world.session, { waitSeconds: 0 }));
    expect(error)
      .to.be.instanceOf(UnavailableError)
      .with.property("message")
      .that.contains("waits for the word of venue 0");
    expect(await stages(world, 1n)).to.deep.equal(["waiting", "complete"]);

    expect((await failureOf(reopenDay(world.session))).message).to.match(
      /venue 0 is not complete.*after the time-out at 20/,
    );
    await time.increase(DAY);
    expect(await reopenDay(world.session)).to.equal(2n);
  });

  it("refuses bad settings before it deploys anything", async () => {
    const blockBefore = await time.latestBlock();
    const faults = [
      { timeout: 60 },
      { minOpenWindow: 2 * DAY },
      { venueNames: ["Pit", "pit"] },
      { venueNames: ["1"] },
      { firstLockTime: Date.now() },
      { game: account.address },
    ];
    for (const fault of faults) expect(await failureOf(deploy(account, fault))).to.be.instanceOf(InputError);
    expect(await time.latestBlock()).to.equal(blockBefore);
  });

  it("keeps the local oracle off a chain that is not local", async () => {
    const chain = await startAnvil(["--chain-id", "11155111"]);
    try {
      const refusals = [
        deployLocalOracle(await firstAccount(chain.rpc)),
        answerFor(chain.rpc, account.address, { requestTag: 1n, requestedIn: 1n }),
      ].map(failureOf);
      for (const error of await Promise.all(refusals))
        expect(error.message).to.contain("runs only on Hardhat or anvil");
      expect(await chain.rpc.request({ method: "eth_blockNumber" })).to.equal("0x0");
    } finally {
      chain.stop();
    }
    const geth = { request: (call) => (call.method === "web3_clientVersion" ? "Geth/v1.16" : rpc.request(call)) };
    expect((await failureOf(deployLocalOracle({ ...account, rpc: geth }))).message).to.contain(
      "runs only on Hardhat or anvil",
    );
  });
});
