import { expect } from "chai";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { NoAnswerError } from "../../src/chain/request.js";
import { checkEvidence, httpTape, verify, verifyEvent, verifyTape } from "../../src/index.js";
import { adviceIn } from "../../web/worker/advice.js";
import { onPage, sample } from "./verdicts.js";

describe("the page's advice", () => {
  // The kind, the source, the codes, and what a player is told.
  const TABLE = [
    ["day", "chain", "roster.missing inputs.missing-logs", /^Try another node, or ask the studio for an evidence/],
    ["event", "chain", "commitment.missing entries.missing-logs", /^Try another node, or ask the organiser for/],
    ["tape", "chain", "queue.missing entries.missing-logs", /^Try another node, or ask the queue's operator for/],
    ["day", "chain", "replay.mismatch", /a node of your own.*show it to the studio\.$/],
    ["event", "chain", "replay.mismatch entries.altered", /a node of your own.*show it to the organiser\.$/],
    ["tape", "chain", "anchor.mismatch word.mismatch", /a node of your own.*show it to the queue's operator\.$/],
    ["tape", "chain", "replay.mismatch receipt.mismatch", /^See that the link names the queue's own service/],
    ["day", "file", "replay.missing inputs.missing-logs file.damaged", /from the studio, or check the same day/],
    ["event", "file", "entries.missing-logs entries.altered", /from the organiser, or check the same event/],
    ["tape", "file", "replay.broken-tape file.damaged", /operator, or check the tape from the queue's own service/],
    ["day", "file", "inputs.under-way", /^The file was saved before the end\. Ask the studio for a newer one/],
    ["event", "file and chain", "chain.outdated", /^The file was saved before the end\. Ask the organiser/],
    ["day", "file and chain", "chain.mismatch replay.mismatch", /only the file is at fault, check the same day/],
    ["tape", "file", "replay.mismatch", /only the file is at fault, check the tape/],
    ["event", "file", "chain.missing chain.unreachable", /^Try another node\./],
    ["commitment", "file", "file.damaged replay.mismatch proof.mismatch", /^Get the file from the organiser/],
  ];
  for (const [kind, source, codes, advice] of TABLE)
    it(`for the kind ${kind} and the source ${source}, on ${codes}`, () => {
      for (const code of codes.split(" "))
        expect(adviceIn({ kind, source }, { code, advice: "" }), code).to.match(advice);
    });

  it("names no studio and no game in what is not a day's alone, and no command anywhere", () => {
    const files = readdirSync("src", { recursive: true }).filter((name) =>
      /checks\b.*\.ts$|^chain.evidence/.test(name),
    );
    const advice = files
      .filter((name) => name.endsWith(".ts"))
      .flatMap((name) =>
        [...readFileSync(`src/${name}`, "utf8").matchAll(/advice:\s+"(.*?)"/g)].map(([, text]) => [name, text]),
      );
    expect(advice.length).to.be.above(25);
    expect(advice.filter(([, text]) => /--|`|export/i.test(text))).to.deep.equal([]);
    const shared = advice.filter(([name]) => !/^(draw|battles)\b/.test(name));
    expect(shared.filter(([, text]) => /studio|the game published/.test(text))).to.deep.equal([]);
  });

  it("sends the holder of a damaged commitment to its organiser, in the command too", () => {
    const { code, reason } = checkEvidence({ ...sample("v5-raffle"), checksum: `0x${"0".repeat(64)}` });
    expect([code, reason]).to.deep.equal([
      "file.damaged",
      "The file was changed or damaged after it was written. Get the file from the organiser once more.",
    ]);
  });

  describe("when nothing could be read", () => {
    const { chunks, anchors } = sample("v5-tape");
    const address = anchors.book;
    const failing = (error) => ({ request: () => Promise.reject(error) });
    const [down, pruned] = [
      failing(new NoAnswerError("unreachable", "Down.")),
      failing(new Error("missing trie node")),
    ];
    const index = { first: 1, last: chunks.length, anchor: null };
    const tape = { index: async () => index, chunk: async (number) => chunks[number - 1] };
    let server, url;

    before(async () => {
      server = createServer((request, response) => {
        if (request.url.startsWith("/gone")) request.destroy();
        else response.writeHead(request.url.startsWith("/failing") ? 500 : 200).end("{}");
      });
      await once(server.listen(0, "127.0.0.1"), "listening");
      url = `http://127.0.0.1:${server.address().port}`;
    });
    after(() => server.close());

    const CHECKS = {
      day: "code roster request oracle proof replay",
      event: "code entries format commitment request oracle proof replay",
      tape: "replay code entries queue anchor request oracle proof anchors",
    };
    const retries = 0;
    const FAILURES = [
      ["day", "unreachable", () => verify(down, { address, day: 1n, retries }), /^Try another node/],
      ["event", "unreachable", () => verifyEvent(down, { address, event: 1, retries }), /^Try another node/],
      ["event", "pruned", () => verifyEvent(pruned, { address, event: 1, retries }), /an archive node/],
      ["event", "missing", () => verifyEvent(failing(new Error("No")), { address, event: 1, retries }), /organiser/],
      ["tape", "unreachable", () => verifyTape(tape, { rpc: down, retries }), /^Try another node/],
      ["tape", "service-down", () => verifyTape(httpTape(`${url}/gone`)), /^Try again later.*queue's operator/],
      ["tape", "service-down", () => verifyTape(httpTape(`${url}/failing`)), /^Try again later.*queue's operator/],
      ["tape", "no-queue", () => verifyTape(httpTape(url)), /^Check the service's URL/],
      ["tape", "broken-tape", () => verifyTape({ ...tape, chunk: async () => undefined }), /operator for the whole/],
      ["tape", "under-way", () => verifyTape({ index: async () => ({ ...index, last: 0 }) }), /^Come back later/],
    ];
    for (const [kind, problem, run, advice] of FAILURES)
      it(`has the advice and the checks of the kind ${kind}, on ${problem}`, async () => {
        const { report } = await run();
        const page = onPage(report);
        expect(page).to.include({ headline: "Cannot tell yet", code: `source.${problem}`, kind: null });
        expect(page.advice).to.match(advice);
        const [{ checks }] = page.sections;
        expect(checks.map(({ name }) => name).join(" ")).to.equal(CHECKS[kind]);
        expect(checks.filter((check) => check.status !== "not checked" || check.advice !== null)).to.deep.equal([]);
      });
  });
});
