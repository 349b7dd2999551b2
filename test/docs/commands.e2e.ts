import { expect } from "chai";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { scratchFolder, usersEnv } from "../support/process.js";
import { commandsOf, runShown } from "../support/shown-commands.js";
import { runOnLocalBeacon } from "./local-beacon.js";

describe("end to end: the commands that the manual shows", () => {
  const file = scratchFolder();

  it("are, in the README, those that CI runs and those below", () => {
    const lines = [...readFileSync("README.md", "utf8").matchAll(/```sh\n(.*?)```/gs)].flatMap(([, block]) =>
      block.trim().split("\n"),
    );
    const others = lines.filter((line) => !line.startsWith("npx drawproof ")).map((line) => line.replace(/ *#.*/, ""));
    expect(others).to.deep.equal(["npm run demo", "npm test", "npm install git+file:///path/to/drawproof"]);
    expect(readFileSync(".ci/run", "utf8"))
      .to.include("npm test")
      .and.include("script demo")
      .and.include("test:install");
  });

  it("work as the README has them", async () => {
    const commands = commandsOf("README.md");
    const outputs = await runOnLocalBeacon(
      commands.filter(([name]) => name !== "web"),
      file(""),
    );
    expect(outputs.map((output) => /^VERIFIED/m.test(output))).to.deep.equal([false, true, true, true, true, false]);
    expect(outputs[1]).to.contain("Winner 3");

    const server = spawn(
      process.execPath,
      ["dist/src/cli/main.js", ...commands.find(([name]) => name === "web"), "--port", "0"],
      { env: usersEnv },
    );
    const [url] = String(await once(server.stderr, "data")).match(/http:\S+/);
    const page = await (await fetch(url)).text().finally(() => server.kill());
    expect([page.includes("Check your match"), await once(server, "exit")]).to.deep.equal([true, [0, null]]);
  });

  it("work as the guide to commitments has them, on the local beacon", async () => {
    const outputs = await runOnLocalBeacon(commandsOf("docs/commitments.md"), file("club"));
    expect(outputs.filter((output) => /^VERIFIED/m.test(output))).to.have.length(1);
    expect(outputs.at(-1)).to.contain("The word came from round");
  });

  it("work as the guide to one-off draws has them", async () => {
    const outputs = await runOnLocalBeacon(commandsOf("docs/one-off-draws.md"), file("once"));
    expect(outputs.filter((output) => output.includes("UNPROVEN"))).to.have.length(7);
    for (const page of ["winners", "odds", "bracket"])
      expect(readFileSync(file(`once/${page}.html`), "utf8")).to.contain("</html>");
  });

  it("work as the guides to the draw and the page have them", async () => {
    const [drawn, checked] = await runShown([...commandsOf("docs/draw.md"), ...commandsOf("docs/page.md")], file(""));
    // The word differs with each run, and the field is odd: any player may have the bye.
    const [row] = drawn.match(/^.*Gecko \(7\).*$/m);
    const opponent = row.match(/\((?!7\))(\d+)\)/)?.[1];
    expect(checked).to.match(
      row.startsWith("Bye") ? /^ +Match +The bye/m : new RegExp(`^ +Opponent +${opponent}$`, "m"),
    );
    expect(existsSync(file("site/index.html"))).to.equal(true);
  });
});
