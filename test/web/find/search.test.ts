import { expect } from "chai";
import { readFileSync } from "node:fs";
import { topicOf } from "../../support/events.js";
import { bracketFormat } from "../../../src/bracket/format.js";
import { show } from "../../../src/core/shown.js";
import { checksummed } from "../../../src/core/wallets.js";
import { checkEvidence, readEvidence, verify } from "../../../src/index.js";
import { namerOfDay, rollOfDay } from "../../../web/worker/find/day.js";
import { rollOfListed } from "../../../web/worker/find/listed.js";
import { Search } from "../../../web/worker/find/search.js";
import { rollOfSwiss } from "../../../web/worker/find/swiss.js";
import { rollOfTape } from "../../../web/worker/find/tape.js";
import { serveRpc } from "../../page/serve-rpc.js";
import { rpc } from "../../support/chain.js";
import { forged } from "../../support/evidence.js";
import { setUpOwners, untilRequest, wallet } from "../../support/kept-apart.js";

const sample = (name) => readEvidence(readFileSync(`test/samples/evidence-${name}.json`, "utf8"));
const searchOfDay = (evidence, node) =>
  new Search(rollOfDay(checkEvidence(evidence), evidence, namerOfDay(evidence), node), checkEvidence(evidence).verdict);
const offered = ({ candidates }) => candidates.people.map(({ player }) => player);

/** Hardhat's errors, as those of a node that is asked over HTTP. */
const explained = (call) =>
  rpc
    .request(call)
    .catch((error) => Promise.reject(Object.assign(error, { reason: error.message, revertData: error.data })));

describe("the page's search", () => {
  it("asks for an id in a draw that has only ids, and says so of a name", async () => {
    const search = searchOfDay(sample("v1-uniform-compact-ids"));
    expect(search.prompt).to.equal("Your id");
    expect(await search.find("Ada"))
      .to.include({ status: "choose" })
      .and.property("sentence")
      .matches(/no names. Give your id, such as \d+/);
    expect(searchOfDay(sample("v4-battles")).prompt).to.equal("Your id or name");
  });

  it("cannot tell of anybody if the roster could not be read, and says why", async () => {
    const whole = sample("v4-battles");
    const [label] = whole.draws[0].names;
    const torn = forged(
      whole,
      ({ draw }) => (draw.logs = draw.logs.filter(({ topics }) => topics[0] !== topicOf("RosterFrozen"))),
    );
    expect((await searchOfDay(whole).find(label)).status).to.equal("found");
    expect((await searchOfDay(whole).find("Nobody At All")).status).to.equal("absent");
    expect(await searchOfDay(torn).find(label))
      .to.include({ status: "unknown" })
      .and.property("sentence")
      .matches(/could not be read\. .*missing/);
  });

  it("calls nobody absent from a file that does not add up, or from a tape, whose ids count to the letter", async () => {
    const swapped = forged(sample("v4-battles"), ({ state }) => state.result.matches.reverse());
    expect((await searchOfDay(swapped).find("Nobody At All")).status).to.equal("unknown");

    const tape = sample("v5-tape-rules-2");
    const search = new Search(
      rollOfTape(checkEvidence(tape), (asked) => checkEvidence(tape, "file", asked), ["Old1"], undefined),
      "verified",
    );
    const [own, alike] = [await search.find("Old1"), await search.find("old1")];
    expect([own.status, alike.status, offered(alike)]).to.deep.equal(["found", "unknown", ["Old1"]]);
  });

  describe("by an owner's address", () => {
    async function dayOf(options) {
      const world = await setUpOwners([[1, 2, 3], [4], [5, 6]], options);
      await (options.apart === "owner" ? untilRequest(world) : world.request());
      return (await verify(rpc, { address: world.stadium.target, day: 1n, forFile: true })).evidence;
    }

    it("goes by the frozen owners, with no node", async () => {
      const search = searchOfDay(await dayOf({ apart: "owner" }));
      expect(search.prompt).to.equal("Your id, or an owner's address");
      expect(offered(await search.find(checksummed(wallet(0))))).to.deep.equal(["1", "2", "3"]);
      expect((await search.find(wallet(1))).part).to.include({ player: "4", seat: null });
      expect((await search.find(wallet(9))).status).to.equal("absent");
    });

    it("asks the node where none were frozen, and cannot tell from a file or a node that is gone", async () => {
      const [evidence, node] = [await dayOf({ apart: "none" }), await serveRpc({ request: explained })];
      const found = await searchOfDay(evidence, node.url).find(wallet(2)).finally(node.close);
      expect(offered(found), found.sentence).to.deep.equal(["5", "6"]);
      for (const url of [undefined, node.url])
        expect(await searchOfDay(evidence, url).find(wallet(2)))
          .to.include({ status: "unknown" })
          .and.property("sentence")
          .matches(/who owns each token/);
    });
  });

  it("finds a Swiss player, and cannot tell of another if the event was not followed to its end", async () => {
    const report = checkEvidence(sample("v2-swiss"));
    const searchOf = (changes) => new Search(rollOfSwiss({ ...report, ...changes }, report.event.swiss));
    const { part } = await searchOf({}).find(" ADA ");
    expect(part.rounds).to.deep.equal(
      checkEvidence(sample("v2-swiss"), "file", { player: "Ada" }).event.swiss.player.rounds,
    );
    for (const [code, status] of [
      [null, "absent"],
      ["replay.under-way", "absent"],
      ["history.missing", "unknown"],
    ])
      expect((await searchOf({ code }).find("Xerxes")).status, code).to.equal(status);
  });

  it("marks an entrant's own row, and not the match or the seed that has their number", async () => {
    const ids = ["1", "2", "3", "4", "5", "6", "7", "8"];
    const input = { ...JSON.parse(sample("v5-bracket").input), ids, seeds: [7, 6, 5, 4], clubs: null };
    const reportWith = (asked) => ({
      cautions: [],
      ...show(bracketFormat, input, bracketFormat.compute(input, 42n), asked),
    });
    const report = reportWith({});
    const search = new Search(rollOfListed(report, reportWith));
    const [{ header, rows }] = report.tables;
    const columns = ["Upper", "Lower"].map((title) => header.indexOf(title));
    expect(search.prompt).to.equal("Your id");
    const { part } = await search.find("#2");
    expect(part.rows[0]).to.deep.equal([rows.findIndex((row) => columns.some((column) => row[column] === "2"))]);
    expect(part.tables.map(({ title }) => title)).to.deep.equal(["Your result"]);
    expect((await search.find("9")).status).to.equal("absent");
  });
});
