import { readFileSync } from "node:fs";
import { expect } from "chai";
import { deliverWord } from "../../../scripts/support/chosen-word.js";
import { attach } from "../../../src/operate.js";
import { firstAccount } from "../../../src/chain/send.js";
import {
  checkEvidence,
  formatEvidence,
  InputError,
  parseEvidence,
  verify,
  verifyAgainstChain,
} from "../../../src/index.js";
import { startAnvil } from "../../../src/chain/anvil.js";
import { advanceDay, lockDay, deploy } from "../../../src/battles/operations/with-draw.js";
import { rosterOfIds } from "../../../src/draw/operations/demo.js";
import { enroll } from "../../../src/draw/operations/enroll.js";
import { Session } from "../../../src/draw/operations/session.js";
import { forged } from "../../support/evidence.js";
import { nodeThat } from "../../support/node-that.js";
import { drawproof, failureOf, scratchFolder } from "../../support/process.js";
import { drawproofHere } from "../../support/program.js";

async function playDay({ rpc }, address, players, word = undefined) {
  const [account, deployment] = [await firstAccount(rpc), await attach(rpc, address)];
  const session = await Session.open(deployment, account);
  await enroll(session, rosterOfIds(players));
  const day = await lockDay(session);
  await session.send("request", await deployment.matchmaker.freezeAndRequestWord.populateTransaction(day, 0, 1e6));
  if (word !== undefined) await deliverWord(deployment, day, 0, word);
  await advanceDay(session, { day });
  return (await verify(rpc, { address, day, forFile: true })).evidence;
}

describe("an evidence file, held against the chain", () => {
  const file = scratchFolder();
  let chain, withoutLogs, honest, invented;

  before(async () => {
    chain = await startAnvil();
    withoutLogs = nodeThat(chain.rpc, "eth_getLogs", () => Promise.reject(new Error("pruned history unavailable")));
    const { stadium } = (await deploy(await firstAccount(chain.rpc))).addresses;
    const fork = await startAnvil(["--fork-url", chain.url, "--no-storage-caching"]);
    honest = await playDay(chain, stadium, [1, 2, 3, 4, 5]);

    // The forger plays the day on a private fork, with other players and the true word, and pastes in the
    // true answer.
    const [truth] = honest.draws;
    const replayed = await playDay(fork, stadium, [1, 2, 3, 4, 99], BigInt(truth.state.word)).finally(fork.stop);
    const isOfAnswer = ({ blockNumber }) => blockNumber === truth.state.answeredIn;
    invented = forged(replayed, ({ draw }) => {
      draw.logs = [...draw.logs.filter((log) => !isOfAnswer(log)), ...truth.logs.filter(isOfAnswer)];
      draw.answer = truth.answer;
    });
  });
  after(() => chain.stop());

  it("passes offline if forged whole, and says that it was not checked against the chain", async () => {
    expect(invented.draws[0].answer.proof).to.deep.equal(honest.draws[0].answer.proof);
    const { code, stdout } = await drawproof("verify", file("forged.json", formatEvidence(invented)), "--player", 99);
    expect(code).to.equal(0);
    expect(stdout).to.match(/^VERIFIED.*\nScope: .*NOT checked against the chain/m);
    expect(stdout).to.match(/Player 99\n +Venue +0/);
  });

  it("is then exposed by --rpc", async () => {
    const path = file("forged.json", formatEvidence(invented));
    const { code, json } = await drawproof("verify", path, "--rpc", chain.url, "--json");
    expect([code, json().verdict, json().source]).to.deep.equal([1, "mismatch", "file and chain"]);
    expect(json().reason).to.match(/commitment is 0x\w+ by the file and 0x\w+ by the chain/);
  });

  it("is what the verdict blames when it was edited, and not the contract", async () => {
    const edited = forged(honest, ({ state }) => state.result.matches.reverse());
    expect(checkEvidence(edited).reason).to.match(/^Within the file, day 1/);
    expect((await verifyAgainstChain(chain.rpc, edited)).reason).to.match(/by the file and \d+ by the chain/);
  });

  it("needs the contracts' state alone, to expose a forgery or to confirm the truth", async () => {
    expect((await verifyAgainstChain(withoutLogs, invented)).verdict).to.equal("mismatch");
    expect(await verifyAgainstChain(withoutLogs, honest)).to.include({ verdict: "verified", source: "file and chain" });
  });

  it("is a mismatch if the chain has no such contract, day or venue", async () => {
    const [draw] = honest.draws;
    for (const [change, cause] of [
      [{ stadium: `0x${"1".repeat(40)}` }, "has no contract at"],
      [{ stadium: honest.coordinator }, "not the code on the chain"],
      [{ day: "2", draws: [{ ...draw, state: { ...draw.state, day: "2" } }] }, "has not been locked"],
      [{ draws: [{ ...draw, venue: 1 }] }, "has no venue 1"],
    ]) {
      const [check] = (await verifyAgainstChain(chain.rpc, { ...honest, ...change })).checks;
      expect(check).to.include({ name: "chain", status: "failed" });
      expect(check.detail).to.contain(cause);
    }
  });

  it("accuses nobody through a node that is behind, down or faulty, and refuses one of another chain", async () => {
    const ahead = forged(honest, ({ evidence }) => (evidence.block.number += 100));
    expect((await verifyAgainstChain(chain.rpc, ahead)).reason).to.contain("behind the file's block");
    const down = { request: () => Promise.reject(new Error("down")) };
    expect(await verifyAgainstChain(down, honest)).to.include({ verdict: "incomplete", source: "file" });
    const blank = nodeThat(chain.rpc, "eth_call", () => "0x");
    expect((await verifyAgainstChain(blank, honest)).verdict).to.equal("incomplete");
    const split = nodeThat(chain.rpc, "eth_getCode", (code, [, block]) => (block === "latest" ? "0x" : code));
    expect((await verifyAgainstChain(split, honest)).verdict).to.equal("verified");
    const elsewhere = nodeThat(chain.rpc, "eth_chainId", () => "0x1");
    expect(await failureOf(verifyAgainstChain(elsewhere, honest))).to.be.instanceOf(InputError);
  });

  describe("drawproof export", () => {
    const exporting = (day) => ["export", "--rpc", chain.url, "--address", honest.stadium, "--day", day];
    const exportDay = (day, ...rest) => drawproofHere(...exporting(day), ...rest);

    it("writes the same evidence to a file and to standard output", async () => {
      expect((await exportDay(1, file("day.json"))).code).to.equal(0);
      expect(parseEvidence(readFileSync(file("day.json"), "utf8"))).to.deep.equal(honest);
      expect(parseEvidence((await drawproof(...exporting(1))).stdout)).to.deep.equal(honest);
    });

    it("leaves a file as it is if it is no evidence, or there is nothing whole to put in its place", async () => {
      expect((await exportDay(2, file("kept.json", "kept"))).code).to.equal(3);
      expect((await exportDay(1, file("kept.json"))).stderr).to.contain("is no evidence file");
      expect(readFileSync(file("kept.json"), "utf8")).to.equal("kept");
    });
  });
});
