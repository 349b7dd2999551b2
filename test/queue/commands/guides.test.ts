import { expect } from "chai";
import { readFileSync } from "node:fs";
import { inProcess } from "../../support/in-process.js";
import { scratchFolder } from "../../support/process.js";
import { commandsOf } from "../../support/shown-commands.js";
import { services } from "../serving.js";

describe("the queue's guides", () => {
  const file = scratchFolder();
  const { start } = services();

  /** In this process, and with the files that a reader would have made in a scratch folder. */
  function run(words, more = {}) {
    const [command, ...flags] = words
      .join(" ")
      .replace(/mine\.lua|chart\.svg/g, (name) => file(name))
      .split(" --");
    const [name, operand] = command.replace(/^queue /, "").split(" ");
    const named = flags.map((flag) => flag.split(/ (.*)/, 2));
    return inProcess("queue")(name, operand, { ...Object.fromEntries(named), ...more });
  }

  it("match and form teams as docs/queue.md has it", async () => {
    const outputs = await Promise.all(commandsOf("docs/queue.md").map((words) => run(words)));
    expect(outputs.map(({ matches, teams }) => (matches ?? teams).length)).to.deep.equal([3, 1, 3]);
  });

  it("compare and try a policy as docs/policies.md has it, for a shorter time", async () => {
    file("mine.lua", readFileSync("policies/formula.lua"));
    const [compared, tried, parties] = commandsOf("docs/policies.md");
    expect((await run(compared, { duration: "5s" })).outcomes).to.have.length(2);
    expect(readFileSync(file("chart.svg"), "utf8")).to.include("</svg>");
    expect((await run(tried)).teams).to.have.length(3);
    expect((await run(parties, { duration: "5s" })).outcomes[0].byPartySize).to.have.length(5);
  });

  it("give a match to the requests of docs/service.md", async () => {
    const queue = await start();
    const lines = readFileSync("docs/service.md", "utf8").match(/^(?:curl|sleep) .*/gm);
    let answer;
    for (const line of lines) {
      const [, route, body] = /localhost:8640(\S+)(?: --json '(.*)')?/.exec(line) ?? [];
      answer = await (route
        ? queue.call(body ? "POST" : "GET", route, body && JSON.parse(body))
        : queue.service.tick());
    }
    expect(answer.latest.match.tickets.map(({ player }) => player)).to.have.members(["Ada", "Ben"]);
  });
});
