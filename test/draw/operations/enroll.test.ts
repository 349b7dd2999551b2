import { expect } from "chai";
import { readNames, readPlayersIn } from "../../../src/draw/lists.js";
import { idOfName, InputError, parseRoster } from "../../../src/index.js";
import { numberedRoster, rosterOfIds } from "../../../src/draw/operations/demo.js";
import { planEnrolment } from "../../../src/draw/operations/enroll-plan.js";
import { enroll } from "../../../src/draw/operations/enroll.js";
import { Session } from "../../../src/draw/operations/session.js";
import { account, range, rpc, setUp } from "../../support/chain.js";
import { failureOf } from "../../support/process.js";

const csv = (text) => parseRoster(new TextEncoder().encode(text));

describe("enrolling a roster", () => {
  const setUpVenues = () => setUp({ venues: 2, venueNames: ["Pit", "Sky"] });
  const standing = ({ deployment }) => Promise.all([0, 1].map((venue) => readPlayersIn(deployment, venue)));

  it("adds and moves by the venue column, and removes only with sync", async () => {
    const world = await setUpVenues();
    await enroll(world.session, await csv("id,venue\n3,pit\n1,0\n2,SKY"));
    const next = await csv("id,venue\n1,Sky\n2,\n4,Pit");
    expect(await enroll(world.session, next)).to.deep.equal({ added: 1, moved: 1, removed: 0, unchanged: 1 });
    expect(await standing(world)).to.deep.equal([
      [3n, 4n],
      [1n, 2n],
    ]);
    expect(await enroll(world.session, next, { sync: true })).to.deep.equal({
      added: 0,
      moved: 0,
      removed: 1,
      unchanged: 3,
    });
    expect(await standing(world)).to.deep.equal([[4n], [1n, 2n]]);
  });

  it("syncs only the venue that was named, for a file without venues", async () => {
    const world = await setUpVenues();
    await enroll(world.session, await csv("id,venue\n1,0\n2,1\n3,1"));
    await enroll(world.session, await csv("id\n3"), { venue: "Sky", sync: true });
    expect(await standing(world)).to.deep.equal([[1n], [3n]]);
  });

  it("sends nothing if any line is at fault", async () => {
    const { session } = await setUpVenues();
    for (const [text, message] of [
      ["id,venue\n1,Pit\n2,Moon", 'Line 3: the venue "Moon" does not exist. The Stadium has: 0 (Pit), 1 (Sky).'],
      ["id,venue\n1,Pit\n2,2", 'Line 3: the venue "2" does not exist'],
      ["id\n1", "Line 2 gives no venue"],
    ]) {
      expect((await failureOf(enroll(session, await csv(text)))).message).to.contain(message);
    }
    expect(session.sent).to.deep.equal([]);
  });

  it("refuses a roster that would overfill a venue", () => {
    expect(() => planEnrolment(numberedRoster(100_000), new Map([["0", 0]]), [""], {})).to.throw(
      InputError,
      "would have 100001 players",
    );
  });

  it("resumes after an interruption, and sends nothing twice", async () => {
    const { deployment } = await setUp();
    let allowed = 2;
    const failing = {
      request: (call) =>
        call.method === "eth_sendTransaction" && allowed-- === 0
          ? Promise.reject(new Error("gone"))
          : rpc.request(call),
    };
    const options = { gasBudget: 500_000 };
    await failureOf(
      enroll(await Session.open(deployment, { ...account, rpc: failing }, options), numberedRoster(1_500)),
    );
    const before = Number(await deployment.stadium.venueSize(0));
    expect(before).to.be.within(1, 1_499);

    const session = await Session.open(deployment, account, options);
    expect(await enroll(session, numberedRoster(1_500))).to.include({ added: 1_500 - before, unchanged: before });
    expect(await readPlayersIn(deployment, 0)).to.deep.equal(range(1, 1_500));
  });

  it("binds names in the file's order", async () => {
    const { session, deployment } = await setUp();
    await enroll(session, await csv("name\nZoë\n007\nAnn"));
    const ids = await readPlayersIn(deployment, 0);
    expect([...(await readNames(deployment, ids))]).to.deep.equal(
      ["Zoë", "007", "Ann"].map((name) => [idOfName(name), name]),
    );
  });

  it("swaps players with a venue that is full", async () => {
    const world = await setUp({ venues: 2, players: range(1, 100_000) });
    await world.stadium.enroll(1, [0]);
    expect(await enroll(world.session, await csv("id,venue\n0,0\n1,1"))).to.include({ moved: 2, added: 0, removed: 0 });
    expect([await world.venueOf(0), await world.venueOf(1)]).to.deep.equal([0, 1]);
  });

  it("packs the large ids that it enrolled", async () => {
    const { session, stadium } = await setUp();
    // A group that is filled in two goes.
    for (const count of [50, 100]) await enroll(session, rosterOfIds(range(2n ** 128n, count, 2n ** 128n)));
    expect(session.gasUsed("pack")).to.have.length(1);
    expect(await stadium.unpackedGroups()).to.equal(0);
  });
});
