import { expect } from "chai";
import { readLink } from "../../web/link.js";
import { describeFile, describeSubject, straysFrom } from "../../web/subject.js";
import { addressOf, arriveBy, ask, formOf, pinned, requestForFile, settled } from "../../web/visit.js";

const [STADIUM, ARENA, OTHER] = ["a", "b", "c"].map((digit) => `0x${digit.repeat(40)}`);
const [OWN, LINKS] = ["https://node.test/secret-key", "https://studio.test/rpc"];
const LINK = { network: "base", address: STADIUM, day: "12", player: "Zoë & Co" };
const shared = (visit) => readLink({ hash: addressOf(visit), search: "" });

describe("a visit to the page", () => {
  it("starts a check only for an example, or a link that names a node", () => {
    for (const link of [{}, LINK, { service: LINKS }, { ...LINK, rpc: LINKS, day: "x" }])
      expect(arriveBy(link).request).to.equal(undefined);
    expect(arriveBy({ ...LINK, rpc: LINKS }).request.nodeIsFromLink).to.equal(true);
    expect(shared(arriveBy({ example: "day", player: "Ada", rpc: LINKS }))).to.eql({ example: "day", player: "Ada" });
  });

  it("never puts a typed node into the address, and keeps the link's as the link's", () => {
    const linked = arriveBy({ ...LINK, rpc: LINKS });
    const own = ask(linked, { link: { ...LINK, rpc: OWN }, nodeIsFromLink: true });
    expect([own.request.nodeIsFromLink, shared(own)]).to.eql([false, LINK]);
    expect([formOf(own).form.rpc, shared(formOf(own)).rpc]).to.eql([OWN, LINKS]);

    const elsewhere = ask(own, { link: { address: OTHER, rpc: OWN }, nodeIsFromLink: false });
    const again = ask(elsewhere, { link: { address: OTHER, rpc: LINKS }, nodeIsFromLink: false });
    expect([again.request.nodeIsFromLink, shared(again)]).to.eql([true, { address: OTHER, rpc: LINKS }]);
  });

  it("names the network and the day that were found, where the link left them open", () => {
    const subject = { network: "8453", address: STADIUM, day: "7" };
    const request = pinned({ link: { address: ARENA, rpc: OWN }, nodeIsFromLink: false }, subject);
    expect(request.link.day).to.equal("7");
    expect(shared({ ...ask(arriveBy({}), request), subject })).to.eql({ ...subject, address: ARENA });
  });

  it("holds a later file to the day that the link turned out to name, and not to that of another file", () => {
    const latest = settled(arriveBy({ address: STADIUM, rpc: LINKS }), { address: STADIUM, day: "7" }, false);
    const dropped = settled(ask(latest, requestForFile(latest, new Blob())), { address: STADIUM, day: "1" }, false);
    expect(dropped.meant).to.eql({ address: STADIUM, day: "7" });
    const typed = ask(dropped, { link: { address: OTHER, rpc: OWN }, nodeIsFromLink: false });
    expect(settled(typed, { address: OTHER, day: "3" }, false).meant).to.equal(undefined);
  });

  it("binds a file by the link that was given, and by nothing that was typed", () => {
    const typed = { link: { ...LINK, address: OTHER, rpc: OWN, fingerprint: "TYPED" }, nodeIsFromLink: false };
    const file = new Blob();
    for (const link of [{}, LINK]) {
      const checked = ask(arriveBy(link), typed);
      const { given, request } = ask(checked, requestForFile(checked, file));
      expect(JSON.parse(JSON.stringify([given, request.link]))).to.eql([{}, { player: LINK.player }]);
    }
    const followed = ask(arriveBy(LINK), { link: { ...LINK, rpc: OWN }, nodeIsFromLink: false });
    expect(ask(followed, requestForFile(followed, file)).given).to.eql(LINK);
  });
});

describe("a file that is held against a link", () => {
  const reading = (kind, subject, draws = []) => ({ outcome: { kind, draws }, subject, addresses: [STADIUM, ARENA] });
  const day = reading("day", { network: "8453", address: STADIUM, day: "12" }, [{ venue: 1, name: "Gold" }]);
  const event = reading("event", { network: "8453", address: STADIUM, event: "12" });
  const [tape, commitment] = [{ ...event, outcome: { kind: "tape", draws: [] } }, reading("commitment", {})];

  it("is the link's in any spelling, and where the link leaves something open", () => {
    for (const [link, file] of [
      [{}, day],
      [{ player: "Ada" }, commitment],
      [{ address: ARENA.replaceAll("b", "B") }, day],
      [{ ...LINK, day: "012", venue: "gold" }, day],
      [{ ...LINK, network: "0x2105", venue: "1" }, day],
      [{ address: STADIUM, event: "12" }, event],
      [{ service: LINKS }, tape],
      [{ fingerprint: "ABCD" }, commitment],
    ])
      expect(straysFrom(link, file), JSON.stringify(link)).to.equal(false);
  });

  it("strays by its contract, network, day, venue, event or kind", () => {
    for (const [link, file] of [
      [{ address: OTHER }, day],
      [{ ...LINK, network: "10" }, day],
      [{ ...LINK, day: "11" }, day],
      [{ ...LINK, venue: "Tin" }, day],
      [LINK, event],
      [LINK, commitment],
      [{ address: STADIUM, event: "1" }, event],
      [{ service: LINKS }, event],
      [{ service: LINKS, network: "10" }, tape],
      [{ fingerprint: "ABCD" }, day],
    ])
      expect(straysFrom(link, file), JSON.stringify(link)).to.equal(true);
    expect([describeFile({ venue: "Tin" }, day), describeSubject({ service: LINKS, network: "10" })]).to.eql([
      `day 12 in Gold of ${STADIUM} on Base`,
      "the queue at studio.test on OP Mainnet",
    ]);
  });
});
