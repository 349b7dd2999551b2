import { readFileSync } from "node:fs";
import { expect } from "chai";
import { network } from "hardhat";
import { withoutEstimates } from "../../../scripts/support/no-estimates.js";
import { ask } from "../../../src/chain/rpc.js";
import { hashWords, hexWords } from "../../../src/core/words.js";
import { rosterOfIds } from "../../../src/draw/operations/demo.js";
import { audit, checkEvidence, formatEvidence, readEvidence, verify, verifyAgainstChain } from "../../../src/index.js";
import * as operate from "../../../src/operate.js";
import { topicOf } from "../../../src/randomness/checks/logs.js";
import { adapterAt } from "../../../src/randomness/drand/operations/adapter.js";
import { ADAPTER_GAS, termsFor } from "../../../src/randomness/drand/operations/set-up.js";
import { wordOfBeacon } from "../../../src/randomness/drand/rules/beacon.js";
import { KEYS, timeOfRound } from "../../../src/randomness/drand/rules/networks.js";
import { keyInWords, localBeacon, signatureInWords } from "../../../src/randomness/drand/rules/signature.js";
import { oracle } from "../../../src/randomness/oracle.js";
import { checksumOf } from "../../../src/registry/protocols.js";
import { account, ethers, MUCH_WORK, range, rpc } from "../../support/chain.js";
import { REAL_BEACONS, relays } from "../../support/drand.js";
import { failureOf, root } from "../../support/process.js";

const { advanceDay, dayStatus, deploy, enroll, Session } = operate;

async function setUpDay(payer, options = {}, venues = 1) {
  const deployment = await deploy(withoutEstimates(payer), {
    source: "drand",
    venueNames: Array(venues).fill(""),
    ...options,
  });
  const session = await Session.open(deployment, payer);
  for (let venue = 0; venue < venues; venue++)
    await enroll(session, rosterOfIds(range(1 + 20 * venue, 20)), { venue: String(venue) });
  const adapter = adapterAt(payer.rpc, await deployment.matchmaker.coordinator());
  return {
    ...{ deployment, session, adapter },
    request: async () =>
      operate.send(payer, await deployment.stadium.lockAndRequestWords.populateTransaction(1, MUCH_WORK)),
    advance: async (sources, waitSeconds) =>
      advanceDay(await Session.open(deployment, payer, sources), { day: 1n, waitSeconds }),
    verified: (query) => verify(payer.rpc, { address: deployment.addresses.stadium, day: 1n, retries: 0, ...query }),
  };
}

const resealed = (evidence) => ({ ...evidence, checksum: checksumOf(evidence) });

describe("a day with drand's words", () => {
  const relay = relays();

  it("has one beacon for venues that are requested one by one, and verifies from a node, a file and both", async () => {
    const { deployment, session, verified } = await setUpDay(account, { drand: { margin: 60 } }, 3);
    await operate.lockDay(session);
    await advanceDay(session);
    expect([session.gasUsed("request").length, session.gasUsed("answer").length]).to.deep.equal([3, 1]);

    const { report, evidence } = await verified({ forFile: true });
    expect(report).to.include({ verdict: "verified", oracle: "local" });
    expect([report.scope.endsWith("with the LOCAL beacon"), report.cautions.map(({ code }) => code)]).to.deep.equal([
      true,
      ["local-oracle"],
    ]);
    expect(report.creations.at(-1)).to.include({ contract: "DrandAdapter", status: "genuine", transactionHash: null });
    const [rounds, words] = [
      report.draws.map(({ oracle }) => oracle.beacon.round),
      report.draws.map(({ word }) => word),
    ];
    expect([new Set(rounds).size, new Set(words).size]).to.deep.equal([1, 3]);

    const file = readEvidence(formatEvidence(evidence));
    const others = [
      checkEvidence(file),
      await verifyAgainstChain(rpc, file),
      await audit(rpc, { address: deployment.addresses.stadium }),
    ];
    expect(others.map(({ verdict }) => verdict)).to.deep.equal(["verified", "verified", "verified"]);
    // As a release writes it that does not know the adapter's build.
    const older = await verifyAgainstChain(rpc, resealed({ ...file, adapterCode: undefined }));
    expect(older).to.include({ verdict: "incomplete", code: "chain.unknown-build" });
  });

  it("names its round while it waits, and finds a word that comes a thousand blocks later not late", async () => {
    const { deployment, request, advance, verified } = await setUpDay(account, { drand: { margin: 3_600 } });
    await request();
    const [{ beacon }] = (await dayStatus(deployment, 1n)).venues;
    const { report } = await verified();
    expect([report.verdict, report.code, beacon.dueAt]).to.deep.equal([
      "incomplete",
      "proof.under-way",
      timeOfRound(beacon.round),
    ]);
    expect(report.reason).to.contain(`it needs round ${beacon.round}`);

    const wrong = await failureOf(advance({ beacon: localBeacon(5) }));
    expect(wrong.message)
      .to.contain(`round ${beacon.round}, of`)
      .and.contain("the beacon that was given is of round 5");
    const forged = await failureOf(advance({ beacon: { ...localBeacon(5), round: beacon.round } }));
    expect([forged.exitCode, forged.message]).to.satisfy(
      ([code, text]) => code === 2 && text.startsWith("The beacon is not valid."),
    );
    const lagging = await failureOf(advance({ relays: [await relay.honest(() => timeOfRound(9))] }, 0));
    expect(lagging.message).to.contain("the clock is ahead, or they all lag");

    await ask(rpc, "hardhat_mine", "0x3e8");
    await advance({ relays: [await relay.honest(() => beacon.dueAt)] });
    const done = (await verified()).report;
    expect([done.verdict, done.warnings.map(({ kind }) => kind)]).to.deep.equal(["verified", ["early lock"]]);
  });

  it("is deployed and run for what is estimated", async () => {
    const before = await ethers.provider.getBlockNumber();
    const { deployment, session } = await setUpDay(account, {}, 4);
    const paid =
      (await ethers.provider.getBlock(before + 1)).gasUsed + (await ethers.provider.getBlock(before + 2)).gasUsed;
    expect(paid).to.be.within((ADAPTER_GAS * 9n) / 10n, ADAPTER_GAS);
    const plan = {
      venues: Array(4).fill(operate.shapeOfCount(20)),
      level: "matches",
      terms: await operate.readTerms(deployment),
    };
    const estimate = await operate.estimateDay(rpc, plan);
    session.sent.length = 0;
    await advanceDay(session);
    await operate.reopenDay(session);
    expect(estimate.gas / session.sent.reduce((sum, { gasUsed }) => sum + gasUsed, 0)).to.be.within(0.9, 1.1);
    expect([estimate.transactions, estimate.oracle.total, estimate.oracle.reserve]).to.deep.equal([
      session.sent.length,
      0n,
      0n,
    ]);
    const findings = await operate.diagnose(deployment, account);
    expect(findings.slice(0, 3).map(({ name, status }) => `${name} ${status}`)).to.deep.equal([
      "oracle ok",
      "margin ok",
      "signer ok",
    ]);
  });

  it("refuses what drand has not, and a change of source, before it sends anything", async () => {
    const { deployment, adapter } = await setUpDay(account);
    const block = await ethers.provider.getBlockNumber();
    for (const [options, message] of [
      [{ source: "drand", confirmations: 5 }, /^drand has no lane/],
      [{ source: "drand", drand: { network: "quicknet", margin: 59 } }, /59 s, and the verifier asks for 60 s/],
      [{ source: "drand", drand: { margin: 172_801 } }, /up to 172800/],
      [{ source: "drand", oracle: { coordinator: deployment.addresses.stadium } }, /is no DrandAdapter/],
      [{ oracle: { coordinator: adapter.target }, drand: { margin: 9 } }, /with a margin of 1 s, for good/],
      [{ source: "chainlink", oracle: { coordinator: adapter.target } }, /gives drand's words/],
      [{ drand: { margin: 60 } }, /Add --source drand/],
      [
        { source: "drand", drand: { network: "quicknet" }, timeout: 3_600 },
        /takes up to 2103 s, and the time-out leaves it 1800 s/,
      ],
      [{ source: "dice" }, /Choose chainlink or drand/],
    ])
      expect((await failureOf(deploy(account, options))).message).to.match(message);
    expect((await failureOf(operate.configure(deployment, account, { source: "chainlink" }))).message).to.contain(
      "fixed for good",
    );
    expect([await operate.configure(deployment, account, {}), await ethers.provider.getBlockNumber()]).to.deep.equal([
      false,
      block,
    ]);
  });

  describe("on a real beacon of quicknet, with the chain's clock set back", () => {
    const [, beacon] = REAL_BEACONS;
    const due = timeOfRound(beacon.round);

    async function requested(chainId = 80_002) {
      const { provider } = await network.create({
        override: { chainId, initialDate: new Date(1_000 * (due - 1_000)) },
      });
      const payer = await operate.firstAccount(provider);
      const day = await setUpDay(payer, { drand: { network: "quicknet", margin: 60 }, minOpenWindow: 1 }, 2);
      // The margin of a minute, and another in which requests share the round.
      await ask(provider, "evm_setNextBlockTimestamp", due - 120);
      await day.request();
      return { ...day, payer };
    }

    it("verifies with no caution, and its scope names what is assumed", async () => {
      const { deployment, advance, verified } = await requested();
      await ask(deployment.rpc, "evm_increaseTime", 120);
      await advance({ beacon });
      const { report } = await verified();
      expect(report).to.deep.include({ verdict: "verified", oracle: "drand", cautions: [] });
      expect(report.scope).to.match(/with drand's quicknet, assuming .*threshold.* chain's clock .* less than 60 s$/);
      for (const { venue, word } of report.draws) {
        const { requestTag } = await deployment.matchmaker.wordOf(1, venue);
        expect(word).to.equal(hashWords(BigInt(`0x${beacon.randomness}`), requestTag));
      }
    });

    it("has a caution on a chain that has no preset, whose clock may be the studio's", async () => {
      const { advance, verified } = await requested(31_337);
      await advance({ beacon });
      const { verdict, cautions } = (await verified()).report;
      expect([verdict, cautions.map(({ code }) => code)]).to.deep.equal(["verified", ["unknown-clock"]]);
    });

    it("is not verified if the beacon was there at once, which shows that the clock was behind", async () => {
      const { deployment, adapter, payer, advance, verified } = await requested();
      const ids = [(await deployment.matchmaker.wordOf(1, 0)).requestTag];
      await operate.send(
        payer,
        await adapter.deliver.populateTransaction(beacon.round, keyInWords("quicknet"), signatureInWords(beacon), ids),
      );
      await ask(deployment.rpc, "evm_increaseTime", 120);
      await advance({ beacon });
      const { report } = await verified();
      expect([report.code, ...report.draws.map(({ verdict }) => verdict)]).to.deep.equal([
        "timing.slow-clock",
        "incomplete",
        "verified",
      ]);
    });
  });

  describe("from a deployer who cheats", () => {
    /** A day that is requested through an adapter of the cheat's own making, which the tools would refuse. */
    async function requestedThrough(coordinator, keyHash, payer = account) {
      const usual = oracle.setUp;
      oracle.setUp = async () => ({ ...termsFor("local", coordinator), keyHash });
      const day = await setUpDay(payer).finally(() => (oracle.setUp = usual));
      await day.request();
      return day;
    }
    const codesOf = ({ report }) =>
      report.sections.flatMap(({ checks }) => checks).flatMap(({ code }) => (code.endsWith(".holds") ? [] : code));
    const plainAdapter = async (keyHash, margin) =>
      (await ethers.deployContract("DrandAdapter", [keyHash, margin])).target;

    it("a margin below the network's is never verified", async () => {
      const { verified } = await requestedThrough(await plainAdapter(KEYS.quicknet.keyHash, 59), KEYS.quicknet.keyHash);
      expect(codesOf(await verified())).to.include("timing.short-margin");
    });

    it("a key of its own is never verified, though it is named as trusted", async () => {
      const [keyHash, usual] = [ethers.id("mine"), oracle.admit];
      const coordinator = await plainAdapter(keyHash, 60);
      oracle.admit = async () => undefined;
      const { verified } = await requestedThrough(coordinator, keyHash).finally(() => (oracle.admit = usual));
      const found = await verified({ trustedOracle: { coordinator } });
      expect([found.report.oracle, codesOf(found).includes("oracle.other-oracle")]).to.deep.equal(["unknown", true]);
    });

    it("other code that logs alike is never verified", async () => {
      const { adapter, session, verified } = await setUpDay(account);
      await advanceDay(session);
      const code = await ethers.provider.getCode(adapter.target);
      await ask(rpc, "hardhat_setCode", adapter.target, `0x5b${code.slice(2)}`);
      expect((await verified()).report).to.include({ verdict: "incomplete", code: "oracle.unknown-build" });
    });

    it("genuine code that other creation code left is never verified", async () => {
      const code = await ethers.provider.getCode(await plainAdapter(KEYS.local.keyHash, 1));
      const size = ethers.toBeHex(ethers.dataLength(code), 2);
      const { contractAddress } = await operate.send(account, {
        data: ethers.concat(["0x61", size, "0x80600a5f395ff3", code]),
      });
      const { advance, verified } = await requestedThrough(contractAddress, KEYS.local.keyHash);
      await advance({});
      expect((await verified()).report).to.include({ verdict: "incomplete", code: "creation.other-creation" });
    });

    it("the local beacon on a public chain is verified only if it is named as trusted", async () => {
      const { provider, ethers: there } = await network.create({ override: { chainId: 11_155_111 } });
      const payer = await operate.firstAccount(provider);
      expect((await failureOf(deploy(payer, { source: "drand", drand: { network: "local" } }))).message).to.contain(
        "this chain is not local",
      );
      const { target: coordinator } = await there.deployContract("DrandAdapter", [KEYS.local.keyHash, 1]);
      const usual = oracle.setUp;
      oracle.setUp = async () => termsFor("local", coordinator);
      const { request, advance, verified } = await setUpDay(payer, { minOpenWindow: 1 }).finally(
        () => (oracle.setUp = usual),
      );
      await request();
      await ask(provider, "evm_increaseTime", 10);
      await advance({});
      const verdicts = [await verified(), await verified({ trustedOracle: { coordinator } })].map(
        ({ report }) => report.verdict,
      );
      expect(verdicts).to.deep.equal(["incomplete", "verified"]);
    });
  });

  describe("in a stored file", () => {
    const sample = () => readEvidence(readFileSync(`${root}/test/samples/evidence-v5-drand.json`, "utf8"));
    const logOf = (evidence, name) => evidence.draws[0].logs.find(({ topics }) => topics[0] === topicOf(name));

    it("verifies", () => {
      expect(checkEvidence(sample())).to.deep.include({ verdict: "verified", oracle: "drand", cautions: [] });
    });

    const FORGERIES = {
      "an earlier round": (evidence) => {
        const log = logOf(evidence, "RoundFixed");
        log.data = log.data.slice(0, 66) + hexWords([1000]) + log.data.slice(130);
      },
      "an earlier time of request": (evidence) => {
        const log = logOf(evidence, "RoundFixed");
        log.data = log.data.slice(0, 130) + hexWords([1_700_000_000]);
      },
      "another round's real signature": (evidence) => {
        const log = logOf(evidence, "BeaconDelivered");
        log.data = log.data.replace(REAL_BEACONS[1].signature, REAL_BEACONS[0].signature);
      },
      "a word that the state and its log agree on": (evidence) => {
        const [{ state }, log] = [evidence.draws[0], logOf(evidence, "RequestFulfilled")];
        state.word = String(wordOfBeacon(REAL_BEACONS[0], BigInt(state.requestTag)));
        log.data = log.data.slice(0, -64) + hexWords([BigInt(state.word)]);
      },
      "another chain": (evidence) => (evidence.chainId = 137),
    };
    for (const [name, forge] of Object.entries(FORGERIES))
      it(`is a mismatch with ${name}`, () => {
        const evidence = sample();
        forge(evidence);
        const { verdict, code } = checkEvidence(resealed(evidence));
        expect([verdict, /^(request|proof)\./.test(code)]).to.deep.equal(["mismatch", true]);
      });

    it("accuses nobody without the adapter's code, or either of its logs", () => {
      for (const name of ["RoundFixed", "BeaconDelivered", "code"]) {
        const evidence = sample();
        if (name === "code") delete evidence.adapterCode;
        else evidence.draws[0].logs = evidence.draws[0].logs.filter((log) => log !== logOf(evidence, name));
        expect(checkEvidence(resealed(evidence)).verdict, name).to.equal("incomplete");
      }
    });
  });
});
