import { expect } from "chai";
import { build } from "esbuild";
import { toBeHex } from "ethers";
import { sectionOf } from "../../scripts/support/sections.js";
import { deployContract } from "../../src/chain/send.js";
import { numberedRoster } from "../../src/draw/operations/demo.js";
import {
  advanceDay,
  configure,
  deploy,
  enroll,
  firstAccount,
  lockDay,
  reopenDay,
  Session,
  startAnvil,
} from "../../src/operate.js";
import { root } from "../support/process.js";
import { newContext } from "./browser.js";
import { serveRpc } from "./serve-rpc.js";

const PLAYERS = 10_000;

/** Creates an IOwners that answers `id % 1000`, so the wallet 0x…07 has ten players. The page's tests compile no Solidity. */
const OWNERS = "0x6c6103e8600435065f5260205ff35f52600d6013f3";

describe("in a browser: the front end's guide", () => {
  let context, chain, node;

  before(async () => {
    [context, chain] = await Promise.all([newContext(), startAnvil()]);
    node = await serveRpc(chain.rpc);
  });

  after(async () => {
    node.close();
    chain.stop();
    await context.close();
  });

  it("has code that shows a day of 10,000 players, and then the next", async () => {
    const account = await firstAccount(chain.rpc);
    const apart = await deployContract(account, { data: OWNERS });
    const deployment = await deploy(account, { apart, order: "recomputed", level: "compact" });
    const session = await Session.open(deployment, account);
    await enroll(session, numberedRoster(PLAYERS));
    await advanceDay(session, { day: await lockDay(session) });
    const { opponent } = await deployment.matchmaker.opponentOf(1, 0, 7);

    const section = sectionOf("docs/integration.md", "A game's front end");
    const guide = [...section.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
    const contents = `
      import { httpRpc } from "drawproof/reader";
      import { createPublicClient, custom } from "viem";
      window.ethereum = httpRpc("${node.url}");
      const client = createPublicClient({ transport: custom(window.ethereum) });
      const [STADIUM, tokenId, wallet] = ["${deployment.addresses.stadium}", 7n, "${toBeHex(7, 20)}"];
      const show = (text) => document.body.append(Object.assign(document.createElement("p"), { textContent: text }));
      ${guide.join("\n")}`;
    const { outputFiles } = await build({
      stdin: { contents, resolveDir: root },
      bundle: true,
      format: "esm",
      write: false,
    });

    const page = await context.newPage();
    const failed = new Promise((_, reject) => page.on("pageerror", reject));
    const shows = (text) => Promise.race([page.getByText(text).waitFor({ timeout: 120_000 }), failed]);
    await page.route(`${node.url}/game`, (route) => route.fulfill({ contentType: "text/html", body: "<body></body>" }));
    await page.goto(`${node.url}/game`);
    await page.addScriptTag({ type: "module", content: outputFiles[0].text });
    await shows("Day 1");
    await reopenDay(session);
    await configure(deployment, account, { apart: "none" });
    await advanceDay(session, { day: await lockDay(session) });
    await shows("Day 2");
    expect(await page.locator("p").allTextContents()).to.have.members([
      `You play ${opponent}`,
      "10 of your tokens were drawn",
      "Day 1: matched",
      `${PLAYERS} players`,
      "Day 2: matched",
    ]);
  });
});
