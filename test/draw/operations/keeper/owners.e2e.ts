import { readFileSync } from "node:fs";
import { expect } from "chai";
import { Contract, ContractFactory } from "ethers";
import { artifacts } from "hardhat";
import { skipTo } from "../../../../src/battles/operations/demo.js";
import { deployContract } from "../../../../src/chain/send.js";
import { rosterOfIds } from "../../../../src/draw/operations/demo.js";
import { readFrozenOwners } from "../../../../src/draw/reader/frozen-owners.js";
import { viewsOf } from "../../../../src/draw/operations/views.js";
import { parseEvidence, verifyAgainstChain } from "../../../../src/index.js";
import * as operate from "../../../../src/operate.js";
import { nodeFor } from "../../../amsterdam/support.js";
import { until } from "../../../queue/serving.js";
import { fundedKey } from "../../../support/keys.js";
import { scratchFolder } from "../../../support/process.js";

const PLAYERS = 31;
const ids = (first, count) => Array.from({ length: count }, (_, index) => BigInt(first + index));

for (const [hardfork, gasBudget] of [
  ["osaka", 1_000_000],
  ["amsterdam", 2_000_000],
]) {
  describe(`end to end: the keeper of a token game with large owners, under ${hardfork}`, function () {
    this.timeout(600_000);
    const [node, file] = [nodeFor(hardfork), scratchFolder()];
    const [stop, log] = [new AbortController(), []];
    const logged = (wanted, from = 0) => log.slice(from).filter(({ event }) => event === wanted);
    let token, deployment, session, keeping, whale, dolphin, owners;

    const keyed = async (name) =>
      operate.firstAccount(operate.withKey(node.rpc, (await fundedKey(node.rpc, name)).key));
    const act = async (account, name, ...args) => operate.send(account, await token[name].populateTransaction(...args));
    const makeDue = async () => skipTo(node.rpc, (await operate.stadiumStatus(deployment)).dueAt);

    /** Lets the keeper take a day, holds it to `owners`, and returns the gas of its steps by their purpose. */
    async function keepDay(day, inside, begin = makeDue) {
      const from = log.length;
      await begin();
      await until(() => logged("reopened", from).length + logged("failed").length > 0, "the day's end", 500_000);
      expect(logged("failed")).to.deep.equal([]);
      const [verified] = logged("verified", from);
      expect(verified.day).to.equal(day);
      const report = await verifyAgainstChain(node.rpc, parseEvidence(readFileSync(verified.file, "utf8")));
      expect(report.verdict, report.reason).to.equal("verified");

      expect(await readFrozenOwners(viewsOf(deployment), day, 0)).to.deep.equal(owners);
      const { matchups } = await operate.readResult(deployment, day, 0);
      const sides = matchups.map(({ playerOne, playerTwo }) => [owners[playerOne], owners[playerTwo]]);
      expect(sides.filter(([one, two]) => one !== null && one === two)).to.have.length(inside);
      expect((await operate.dayStatus(deployment, day)).venues[0]).to.include({ players: PLAYERS, inside });
      const mined = logged("mined", from);
      expect(Math.max(...mined.map(({ gasUsed }) => gasUsed))).to.be.at.most(gasBudget);
      return (wanted) => mined.filter(({ purpose }) => purpose === wanted).map(({ gasUsed }) => gasUsed);
    }

    before(async () => {
      const { account } = node;
      const { abi, bytecode } = await artifacts.readArtifact("TestToken");
      token = new Contract(
        await deployContract(account, new ContractFactory(abi, bytecode).getDeployTransaction()),
        abi,
      );
      [whale, dolphin] = [await keyed("whale"), await keyed("dolphin")];
      owners = [];
      for (const [{ address }, count] of [
        [whale, 20],
        [dolphin, 8],
        [account, 3],
      ]) {
        await act(account, "mint", address, ids(owners.length, count));
        owners.push(...Array(count).fill(address));
      }
      deployment = await operate.deploy(account, { token: token.target, apart: "owner" });
      session = await operate.Session.open(deployment, account);
      await operate.enroll(session, rosterOfIds(ids(0, PLAYERS)));
      keeping = new operate.Keeper((await keyed("keeper")).rpc, {
        ...{ address: deployment.addresses.stadium, evidenceFolder: file("days"), pollMs: 300, gasBudget },
        signal: stop.signal,
        log: (event) => log.push(event),
      }).run();
    });

    after(async () => {
      stop.abort();
      await keeping;
    });

    it("waits for the operator's import, and then leaves an owner of over half only the matches that it must", async () => {
      await makeDue();
      await until(() => logged("waiting").length > 0, "the keeper's wait", 100_000);
      expect(logged("waiting")[0].detail).to.contain("waits for the operator to end the import");
      expect(logged("broadcast")).to.deep.equal([]);
      await keepDay(1n, 4, () => operate.finishImport(session));
    });

    it("follows a sale and a burn, with the order recomputed", async () => {
      for (const id of ids(0, 3)) await act(whale, "transferFrom", whale.address, dolphin.address, id);
      await act(whale, "burn", 10);
      owners.fill(dolphin.address, 0, 3)[10] = null;
      await operate.configure(deployment, node.account, { order: "recomputed" });
      await keepDay(2n, 0);
      expect((await operate.dayStatus(deployment, 2n)).venues[0].order).to.equal("recomputed");
    });

    it("fills its steps where ownerOf burns all of its gas, and warns of that", async () => {
      await act(node.account, "setGasToFindOwner", 110_000);
      owners.fill(null);
      const gasOf = await keepDay(3n, 0);
      // The first freezes the roster. The last of the owners may go with the request.
      const full = gasOf("freeze").slice(1, gasOf("freeze").at(-1) < gasBudget / 2 ? -1 : undefined);
      expect(full.length).to.be.at.least(1);
      expect(Math.min(...full)).to.be.above(gasBudget / 2);
      await until(() => logged("doctor").some(({ check }) => check === "owners"), "the doctor's warning", 100_000);
    });
  });
}
