import { expect } from "chai";
import { readFileSync } from "node:fs";
import { encodePairing, encodeRecord } from "../../../src/swiss/rules/record.js";
import * as lib from "../../../src/index.js";
import { BOOK_GAS } from "../../../src/book/operations/deploy.js";
import {
  countEvents,
  deployBook,
  EventWriter,
  pairOnChain,
  publishOnChain,
  registerEvent,
  Sender,
} from "../../../src/operate.js";
import { deployLocalOracle } from "../../../src/randomness/chainlink/operations/local.js";
import { checksumOf } from "../../../src/registry/protocols.js";
import { account, ethers, networkHelpers, rpc } from "../../support/chain.js";
import { nodeAt, nodeThat } from "../../support/node-that.js";
import { failureOf } from "../../support/process.js";
import { eventOf, finished } from "../support.js";

const { checkEvidence, formatEvidence, pairSwiss, readEvidence, verifyAgainstChain, verifyEvent } = lib;
const { withJoiners, withResults, withRound, withStatus } = lib;
const bytes = (text) => Buffer.from(text);
const sample = () => readFileSync(new URL("../../samples/evidence-v2-swiss.json", import.meta.url), "utf8");

describe("verifying a Swiss event", () => {
  let book, terms, deploymentGas;

  before(async () => {
    const oracle = await deployLocalOracle(account);
    const first = await ethers.provider.getBlockNumber();
    ({ book, terms } = await deployBook(account, { oracle: { ...oracle } }));
    deploymentGas = 0n;
    for (let block = await ethers.provider.getBlockNumber(); block > first; block--)
      deploymentGas += (await ethers.provider.getBlock(block)).gasUsed;
  });

  async function register(tournament, { gasBudget, format = "swiss", version = 1 } = {}) {
    const sender = await Sender.of(account, { gasBudget });
    const registration = {
      format,
      version,
      title: tournament.terms.title,
      eventsBefore: await countEvents(sender, book),
    };
    const id = await registerEvent(sender, book, registration);
    const event = {
      id,
      sender,
      tournament,
      writer: () => EventWriter.open(sender, book, id, terms),
      verify: (options, node = rpc) => verifyEvent(node, { address: book.address, event: id, retries: 0, ...options }),
      async play() {
        const { pairing } = await pairOnChain(await event.writer(), event.tournament);
        event.tournament = finished(withRound(event.tournament, pairing));
      },
      /** As an organiser with tools of their own would: with no check. */
      async commit(input, posted = encodePairing) {
        const writer = await event.writer();
        await writer.commit(bytes(input.players ? encodeRecord(input) : input));
        const word = await writer.awaitWord();
        if (posted) await writer.post(bytes(posted(pairSwiss(input, word))));
      },
    };
    return event;
  }

  it("deploys within the gas that the account is asked to have", () => {
    expect(deploymentGas).to.be.within((BOOK_GAS.withContract * 3n) / 4n, BOOK_GAS.withContract);
  });

  it("verifies 64 players over six rounds, and lists every change and the organiser's other events", async () => {
    const other = await register(eventOf(2, { title: "First try" }));
    const event = await register(eventOf(64, { title: "League" }, (index) => ({ canHost: index % 3 !== 0 })));
    const changes = [
      (now) => withResults(now, [{ round: 1, match: 1, result: "cancelled" }]),
      (now) => withResults(now, [{ round: 1, match: 2, result: "draw" }], "Misread"),
      (now) => withStatus(now, 5, { withdrawn: true }),
      (now) => withStatus(now, 0, { canHost: true }),
      (now) => withJoiners(withStatus(now, 5, { withdrawn: false }), [eventOf(65).players[64]]),
      (now) => withResults(now, [{ round: 6, match: 1, result: "draw" }]),
    ];
    for (const change of changes) {
      await event.play();
      event.tournament = change(event.tournament);
    }
    expect(await publishOnChain(await event.writer(), event.tournament)).to.equal(true);
    expect(await publishOnChain(await event.writer(), event.tournament)).to.equal(false);

    const { report, evidence } = await event.verify({ player: "6" });
    expect([report.verdict, report.oracle]).to.deep.equal(["verified", "local"]);
    const { roundReports, notices, otherEvents, swiss } = report.event;
    expect(roundReports.map(({ round, verdict }) => `${round} ${verdict}`)).to.deep.equal(
      [1, 2, 3, 4, 5, 6].map((round) => `${round} verified`),
    );
    expect(notices.map(({ round, kind }) => `${round} ${kind}`)).to.deep.equal([
      "1 cancellation",
      "2 correction",
      "3 withdrawal",
      "4 change of host",
      "5 return",
      "5 late entry",
      "6 correction",
    ]);
    expect(notices[1].detail).to.match(/"\d+ wins" became "draw"\. Reason given: "Misread"\.$/);
    expect(otherEvents.map(({ id, title }) => [id, title])).to.deep.equal([[other.id, "First try"]]);
    expect(swiss.tournament).to.deep.equal(event.tournament);
    expect(swiss.player.rounds.map(({ match }) => match !== null)).to.deep.equal([
      true,
      true,
      true,
      false,
      false,
      true,
    ]);

    const file = readEvidence(formatEvidence(evidence));
    expect(checkEvidence(file).verdict).to.equal("verified");
    const withoutLogs = nodeThat(rpc, "eth_getLogs", () => []);
    expect((await verifyAgainstChain(withoutLogs, file)).verdict).to.equal("verified");
    expect((await event.verify({}, withoutLogs)).report).to.include({ verdict: "incomplete" });
  });

  describe("after an honest first round", () => {
    let event, honest, snapshot;
    before(async () => {
      event = await register(eventOf(7, { plannedRounds: 2 }));
      await event.play();
      honest = event.tournament;
      snapshot = await networkHelpers.takeSnapshot();
    });
    afterEach(() => snapshot.restore());

    const edited = (change) => {
      const copy = structuredClone(honest);
      change(copy, copy.rounds[0].matches);
      return copy;
    };
    async function expectMismatch(reason) {
      const { report } = await event.verify();
      expect([report.verdict, report.event.roundReports[0].verdict]).to.deep.equal(["mismatch", "verified"]);
      expect(report.reason).to.match(reason);
    }

    for (const [what, change, reason] of [
      [
        "swapped opponents",
        ({ matches: [one, two] }) => ([one[1], two[1]] = [two[1], one[1]]),
        /^Round 2: Match 1 was posted as \d v \d, and by the replay is/,
      ],
      ["home and away swapped", ({ matches }) => matches[2].reverse(), /Match 3 was posted/],
      ["another bye", (pairing) => (pairing.bye = 0), /The bye was posted for 1/],
    ]) {
      it(`a posted round with ${what} is a mismatch`, async () => {
        await event.commit(honest, (pairing) => (change(pairing), encodePairing(pairing)));
        await expectMismatch(reason);
      });
    }

    for (const [what, change, reason] of [
      [
        "other opponents",
        (_, [one, two]) => ([one.away, two.away] = [two.away, one.away]),
        /tells round 1, match 1 .* otherwise/,
      ],
      ["the round dropped", (input) => input.rounds.pop(), /has 0 rounds, where 1 had been paired/],
      ["the bye dropped", (input) => input.rounds[0].byes.pop(), /the bye of round 1/],
      ["another rating", (input) => input.players[3].rating++, /ratings are frozen/],
      ["another system", (input) => (input.terms.system = "classic"), /the setting system/],
      ["a silent cancellation", (_, [one]) => (one.result = "cancelled"), /to "cancelled" without an amendment/],
      ["a silent withdrawal", (input) => (input.players[0].withdrawn = true), /1 is withdrawn without/],
      ["a silent change of host", (input) => (input.players[0].canHost = false), /whether 1 can host/],
      ["a silent newcomer", (input) => input.players.push(eventOf(8).players[7]), /8 has joined without/],
    ]) {
      it(`an input with ${what} is a mismatch, and the organiser's own tools refuse it`, async () => {
        const input = edited(change);
        if (input.rounds.length > 0)
          expect((await failureOf(pairOnChain(await event.writer(), input))).message).to.match(reason);
        await event.commit(input);
        await expectMismatch(reason);
      });
    }

    it("a published result cannot change silently, and an amendment cannot be taken back", async () => {
      await publishOnChain(await event.writer(), withResults(honest, [{ round: 1, match: 1, result: "draw" }]));
      const corrected = await networkHelpers.takeSnapshot();
      await event.commit(honest);
      await expectMismatch(/an earlier amendment is gone/);
      await corrected.restore();
      const input = withResults(honest, [{ round: 1, match: 1, result: "draw" }]);
      input.rounds[0].matches[1] = { ...input.rounds[0].matches[1], result: "draw" };
      await event.commit(input);
      await expectMismatch(/round 1, match 2 .* to "draw" without an amendment/);
    });

    it("an input in another spelling, and a round beyond those planned, are mismatches", async () => {
      await event.commit(`${encodeRecord(honest)} `, null);
      await expectMismatch(/no valid record/);
      await snapshot.restore();
      await event.play();
      expect((await failureOf(event.play())).message).to.equal("The event has had all its rounds.");
      await event.commit(event.tournament);
      event.tournament = honest;
      await expectMismatch(/fixed at 2 rounds/);
    });

    it("a round that is never posted binds: its pairing is shown, and pairing it again is a mismatch", async () => {
      await event.commit(honest, null);
      const { report } = await event.verify();
      expect(report.verdict).to.equal("verified");
      expect(report.event.notices.map(({ kind }) => kind)).to.deep.equal(["not posted"]);
      expect(report.event.swiss.tournament.rounds).to.have.length(2);
      await event.commit(honest);
      await expectMismatch(/has 1 rounds, where 2 had been paired/);
    });

    it("an amendment after the word cannot undo its pairing, and one that cancels its matches is listed", async () => {
      await event.commit(honest, null);
      const paired = await networkHelpers.takeSnapshot();
      const { tournament } = (await event.verify()).report.event.swiss;
      await (await event.writer()).amend(bytes(encodeRecord(withStatus(honest, 0, { withdrawn: true }))));
      await expectMismatch(/has 1 rounds, where 2 had been paired/);
      await paired.restore();
      const cancelled = [1, 2, 3].map((match) => ({ round: 2, match, result: "cancelled" }));
      await publishOnChain(await event.writer(), withResults(tournament, cancelled));
      const { report } = await event.verify();
      expect([report.verdict, ...report.event.notices.map(({ kind }) => kind)]).to.deep.equal([
        "verified",
        ...Array(3).fill("cancellation"),
      ]);
    });

    it("a second try under the same title is listed if it is the organiser's, and a stranger's changes nothing", async () => {
      const { format, title } = await book.contract.eventOf(event.id);
      const before = (await event.verify()).report.event.otherEvents.map(({ id }) => id);
      await book.contract.connect((await ethers.getSigners())[5]).register(format, 1, title);
      const lookAlike = await register(eventOf(7, { plannedRounds: 2 }));
      await lookAlike.play();
      const { report } = await event.verify();
      expect(report.verdict).to.equal("verified");
      expect(report.event.otherEvents.map(({ id }) => id)).to.deep.equal([...before, lookAlike.id]);
    });

    it("a node that lags, wholly or with its logs, accuses nobody at any step of a round", async () => {
      const from = await ethers.provider.getBlockNumber();
      await event.commit(honest);
      const [whole, ofLogs] = [[], []];
      for (let block = from; block < from + 3; block++) {
        const behind = nodeThat(rpc, "eth_getLogs", (logs) => logs.filter((log) => Number(log.blockNumber) <= block));
        whole.push((await event.verify({}, nodeAt(rpc, block))).report.verdict);
        ofLogs.push((await event.verify({}, behind)).report.verdict);
      }
      expect(whole).to.deep.equal(["verified", "incomplete", "verified"]);
      expect(ofLogs).to.deep.equal(Array(3).fill("incomplete"));
    });

    it("a round that was not posted is posted before the next entry", async () => {
      await event.commit(honest, null);
      await publishOnChain(await event.writer(), (await event.verify()).report.event.swiss.tournament);
      expect((await event.verify()).report.event.roundReports.map(({ posted }) => posted)).to.deep.equal([true, true]);
    });

    it("a pairing is not posted once a reorganisation has replaced its word", async () => {
      const writer = await event.writer();
      await writer.commit(bytes(encodeRecord(honest)));
      const pairing = pairSwiss(honest, await writer.awaitWord());
      await snapshot.restore();
      await networkHelpers.mine();
      await event.commit(honest, null);
      expect((await failureOf(writer.post(bytes(encodePairing(pairing))))).revert).to.equal("NotLatestHead");
    });

    it("a round whose word is awaited is incomplete, and the organiser resumes it", async () => {
      await (await event.writer()).commit(bytes(encodeRecord(honest)));
      expect((await event.verify()).report).to.include({
        verdict: "incomplete",
        reason: "Round 2: The word has not arrived yet.",
      });
      const meanwhile = withStatus(honest, 0, { withdrawn: true });
      const { pairing, word, resumed } = await pairOnChain(await event.writer(), meanwhile);
      expect([pairing, resumed]).to.deep.equal([pairSwiss(honest, word), true]);
      expect((await event.verify()).report.event).to.include({ rounds: 2 });
    });

    it("a file that is true but lacks later entries is incomplete against the chain", async () => {
      const { evidence } = await event.verify();
      await publishOnChain(await event.writer(), honest);
      expect((await verifyAgainstChain(rpc, evidence)).reason).to.include("only 2 of the event's 3 entries");
    });

    it("a file from a chain that went otherwise passes offline, and is a mismatch against the chain", async () => {
      await publishOnChain(
        await event.writer(),
        edited((_, [one]) => (one.result = "draw")),
      );
      const { evidence } = await event.verify();
      await snapshot.restore();
      await publishOnChain(await event.writer(), honest);
      expect(checkEvidence(evidence).verdict).to.equal("verified");
      expect((await verifyAgainstChain(rpc, evidence)).reason).to.match(/^The digest at entry 3 is/);
    });
  });

  it("takes an input in parts, passes over parts that were given up, and lists imported rounds", async () => {
    const start = eventOf(400);
    const event = await register(finished(withRound(start, pairSwiss(start, 1n))), { gasBudget: 500_000 });
    const contract = book.contract.connect(await ethers.getSigner(account.address));
    await contract.writePart(event.id, await contract.headOf(event.id), "0x1234");
    await event.play();
    await event.play();
    expect(event.sender.gasUsed("publish").length).to.be.above(6);
    const { report } = await event.verify();
    expect([report.verdict, report.event.roundReports.map(({ round }) => round)]).to.deep.equal(["verified", [2, 3]]);
    expect(report.event.notices.map(({ kind }) => kind)).to.deep.equal(["imported rounds"]);
  });

  const record = JSON.parse(encodeRecord(eventOf(4)));
  const emptyMatches = Array(3).fill({ matches: Array(20_000).fill([]), byes: [] });
  const overdue = (start) => finished(withRound(start, pairSwiss(start, 1n)));
  for (const [what, input, reason] of [
    ["60,000 empty matches", JSON.stringify({ ...record, rounds: emptyMatches }), /no valid record/],
    [
      "a name that is no UTF-8",
      Buffer.from(JSON.stringify(record).replace('["1",""', '["1","\xff"'), "latin1"),
      /no valid record/,
    ],
    [
      "a withdrawal that it does not follow",
      { ...eventOf(4), amendments: [{ kind: "withdrawal", player: 0, reason: "" }] },
      /1 is back without/,
    ],
    [
      "a correction that it does not follow",
      {
        ...overdue(eventOf(4)),
        amendments: [{ kind: "result", round: 1, match: 1, from: "away", to: "draw", reason: "" }],
      },
      /went from "draw"/,
    ],
    ["more rounds than it plans", overdue(overdue(eventOf(6, { plannedRounds: 1 }))), /fixed at 1 rounds/],
  ]) {
    it(`a first record with ${what} is a mismatch`, async () => {
      const event = await register(eventOf(4));
      await event.commit(input, null);
      const { report } = await event.verify();
      expect([report.verdict, report.reason.match(reason)?.length]).to.deep.equal(["mismatch", 1]);
    });
  }

  it("gives its verdict though the player asked for has a namesake", async () => {
    const event = await register(eventOf(4, {}, (index) => ({ name: index < 2 ? "Lee" : "" })));
    await event.play();
    const { report } = await event.verify({ player: "lee" });
    expect([report.verdict, report.event.swiss.player.candidates]).to.deep.equal(["verified", ["1", "2"]]);
  });

  it("is incomplete for an event without rounds, and for a version that it does not know", async () => {
    expect((await (await register(eventOf(2))).verify()).report.reason).to.equal("No round has been committed yet.");
    const event = await register(eventOf(2), { version: 3 });
    expect((await failureOf(event.play())).message).to.include("Upgrade drawproof");
    await event.commit(event.tournament);
    expect((await event.verify()).report.reason).to.include("version 3 of the format");
  });

  it("commits nothing when no legal round exists", async () => {
    const event = await register(eventOf(4, {}, () => ({ canHost: false })));
    expect((await failureOf(event.play())).name).to.equal("NoLegalRoundError");
    expect(event.sender.gasUsed("publish")).to.deep.equal([]);
  });

  it("still verifies the sample of version 2, and no forgery of it that changes a log or a word", () => {
    const report = checkEvidence(readEvidence(sample()));
    expect([report.verdict, report.event.rounds]).to.deep.equal(["verified", 3]);
    const flipped = (text, at) => text.slice(0, at) + (text[at] === "1" ? "2" : "1") + text.slice(at + 1);
    const honest = readEvidence(sample());
    const written = ethers.id("Written(uint256,uint32,uint8,uint16,uint48,bytes)");
    const forgeries = [
      ...honest.logs.flatMap(({ topics }, index) =>
        topics[0] === written ? [({ logs }) => (logs[index].data = flipped(logs[index].data, 2 + 6 * 64 + 20))] : [],
      ),
      ...honest.logs.map(
        (_, index) =>
          ({ logs }) =>
            logs.splice(index, 1),
      ),
      ...honest.words.map(
        (_, index) =>
          ({ words }) =>
            (words[index].word = flipped(words[index].word, 5)),
      ),
      ({ event }) => (event.organiser = flipped(event.organiser, 5)),
      (evidence) => (evidence.code = flipped(evidence.code, 100)),
    ];
    for (const [index, forge] of forgeries.entries()) {
      const evidence = structuredClone(honest);
      forge(evidence);
      expect(checkEvidence({ ...evidence, checksum: checksumOf(evidence) }).verdict, `forgery ${index}`).not.to.equal(
        "verified",
      );
    }
  });
});
