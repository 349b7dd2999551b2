import { expect } from "chai";
import { afterSecond, afterStatus, describeWait, hasGivenUp, NO_WAIT, troubleOf } from "../../web/wait.js";

const LINK = { rpc: "https://secret-key.node.test/secret-key", service: "https://queue.studio.test" };
const heard = (wait, more) =>
  afterStatus(wait, { traffic: { server: "node", unanswered: 1, answers: 0, bytes: 0, ...more } });

function after(seconds, wait, eachSecond = (same) => same) {
  return seconds === 0 ? wait : after(seconds - 1, eachSecond(afterSecond(wait)), eachSecond);
}

describe("the page's wait for a server", () => {
  it("names a silent node after 8 seconds without its key, and gives it up after a minute", () => {
    const asked = heard(NO_WAIT);
    expect([7, 8].map((seconds) => troubleOf(after(seconds, asked), LINK))).to.eql([
      undefined,
      "The node at node.test is not answering.",
    ]);
    expect([59, 60].map((seconds) => hasGivenUp(after(seconds, asked)))).to.eql([false, true]);
  });

  it("notices a server that falls silent half way, whatever progress is reported", () => {
    const midway = heard(after(3, NO_WAIT, heard), { server: "service" });
    const progress = (wait) => afterStatus(wait, { progress: { stage: "Reading", done: 1, total: 2 } });
    expect(troubleOf(after(8, midway, progress), LINK)).to.equal(
      "The queue's service at queue.studio.test is not answering.",
    );
  });

  it("calls a node that trickles slow after 12 seconds, and never gives it up", () => {
    const trickle = (wait) => heard(wait, { answers: 1, bytes: 100 * wait.seconds });
    expect(troubleOf(after(12, NO_WAIT, trickle), LINK)).to.equal("The node at node.test is slow.");
    const late = after(500, NO_WAIT, trickle);
    expect([hasGivenUp(late), describeWait(late)]).to.eql([false, "1 answer, 50 KB in 500 s"]);
  });

  it("blames no server for a large file, and gives none up while the browser computes", () => {
    expect(troubleOf(after(100, NO_WAIT), LINK)).to.equal(undefined);
    expect(hasGivenUp(after(100, heard(NO_WAIT, { unanswered: 0 })))).to.equal(false);
  });
});
