import { expect } from "chai";
import { NETWORKS } from "../../src/randomness/chainlink/networks.js";
import { hostOf } from "../../web/hosts.js";
import { otherNodeThan, publicNodesOf } from "../../web/public-nodes.js";
import { opinionOf } from "../../web/second-opinion.js";

describe("the page's public nodes", () => {
  it("are two for each network, of different owners, and none for another chain", () => {
    const all = Object.keys(NETWORKS).flatMap((id) => {
      const urls = publicNodesOf(Number(id)).map(({ url }) => url);
      expect(new Set(urls.map((url) => hostOf(url))).size, id).to.equal(2);
      expect(urls.map((url) => otherNodeThan(url, Number(id)).url)).to.eql(urls.toReversed());
      return urls;
    });
    expect(new Set(all).size).to.equal(all.length);
    expect([publicNodesOf(31_337), publicNodesOf(null)]).to.eql([[], []]);
  });

  it("say whose they are", () => {
    expect([8453, 1].map((id) => publicNodesOf(id)[0].origin)).to.eql([
      "This is Base's own public node, as docs.base.org lists it.",
      "Ethereum has no public node of its own. This one is run by publicnode.com.",
    ]);
  });
});

describe("a second node's opinion", () => {
  const outcome = (verdict, more) => ({ kind: "day", source: "chain", verdict, code: verdict, ...more });
  const held = (status, problem = "holds", source = "file and chain") => ({
    source,
    sections: [{ checks: [{ name: "chain", status, code: `chain.${problem}` }] }],
  });
  const [good, bad, open] = ["verified", "mismatch", "incomplete"].map((verdict) => outcome(verdict));

  it("agrees only on the same verdict about the same record, and takes a lag for no dispute", () => {
    for (const [index, [first, second, record, kind]] of [
      [good, good, held("passed"), "agrees"],
      [bad, bad, held("passed"), "agrees"],
      [good, good, undefined, "agrees"],
      [good, good, held("failed"), "differs"],
      [bad, good, held("passed"), "differs"],
      [good, bad, undefined, "differs"],
      [good, open, held("passed"), "unsure"],
      [open, good, held("passed"), "unsure"],
      [good, good, held("not checked", "outdated"), "unsure"],
      [good, good, held("not checked", "missing", "file"), "unsure"],
      [good, good, { source: "file", sections: [] }, "unsure"],
      [open, outcome("incomplete", { kind: null }), held("passed"), "unsure"],
    ].entries())
      expect(opinionOf(first, second, record).kind, String(index)).to.equal(kind);
  });
});
