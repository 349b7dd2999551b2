import { expect } from "chai";
import { readFileSync, writeFileSync } from "node:fs";
import { Keeper, startAnvil } from "../../src/operate.js";
import { readBookRecord } from "../../src/book/commands/record.js";
import { readRecord } from "../../src/draw/commands/record.js";
import { readBanks } from "../../src/battles/files/banks.js";
import { firstAccount } from "../../src/chain/send.js";
import { deployFirstBuild } from "../support/first-build.js";
import { inProcess } from "../support/in-process.js";
import { failureOf, scratchFolder } from "../support/process.js";
import { withStateOfLast } from "../support/pruned.js";

describe("a creation, from deploy to verify", () => {
  const file = scratchFolder();
  let chain, pruned, deployed, old;
  const commandsOf = (group, folder, node) =>
    inProcess(group, () => ({ rpc: node(), project: file(folder), namesNode: true }));
  const studio = commandsOf("draw", "studio", () => chain.rpc);
  const [prunedStudio, player] = ["studio", "player"].map((folder) => commandsOf("draw", folder, () => pruned));
  const statusesOf = ({ creations }) => [...new Set(creations.map(({ status }) => status))];

  before(async () => {
    chain = await startAnvil();
    const stateless = withStateOfLast(chain.rpc, 1);
    pruned = { request: async (call) => (call.params?.[1] === true ? null : stateless.request(call)) };
    deployed = await studio("deploy", undefined, { battles: true });
    await studio("advance");

    const creations = [];
    const account = { ...(await firstAccount(chain.rpc)), onCreated: (contract) => creations.push(contract) };
    const { addresses } = await deployFirstBuild(account, { battles: { banks: await readBanks() } });
    old = { address: addresses.stadium, creations: creations };
    await studio("advance", undefined, { address: old.address });
  });
  after(() => chain.stop());

  it("is proved for a player whose node prunes, who needs only the address", async () => {
    for (const flags of [{}, { all: true }]) {
      const told = await player("verify", undefined, { address: deployed.stadium, ...flags });
      expect([told.exitCode, statusesOf(told), told.text.includes("CREATION")]).to.deep.equal([0, ["genuine"], false]);
    }
  });

  it("of the first build needs its transactions there, and the player is told to give them", async () => {
    const hashes = old.creations.map(({ transactionHash }) => transactionHash).join(",");
    const blind = await player("verify", undefined, { address: old.address });
    expect([blind.exitCode, statusesOf(blind)]).to.deep.equal([0, ["not checked"]]);
    expect(blind.text).to.match(
      /^Scope: .*CREATION NOT CHECKED of the Stadium, .*--creation[^]*^CREATION NOT CHECKED: /m,
    );
    expect((await player("replay", undefined, { address: old.address })).text).to.include("CREATION NOT CHECKED");

    for (const flags of [{}, { all: true }]) {
      const told = await player("verify", undefined, { address: old.address, creation: hashes, ...flags });
      expect([told.exitCode, statusesOf(told), told.text.includes("CREATION")]).to.deep.equal([0, ["genuine"], false]);
    }
  });

  it("of the first build goes from the record into an export, and from that to the player", async () => {
    const record = file("studio/.drawproof/chain-31337.json");
    const kept = JSON.parse(readFileSync(record, "utf8"));
    writeFileSync(record, JSON.stringify({ ...kept, creations: [...kept.creations, ...old.creations] }));
    await prunedStudio("export", file("day.json"), { address: old.address });
    const told = await player("verify", file("day.json"));
    expect([told.source, statusesOf(told)]).to.deep.equal(["file and chain", ["genuine"]]);
  });

  it("of the first build goes into the keeper's files", async () => {
    const stop = new AbortController();
    let written;
    const log = (event) => event.event === "verified" && ((written = event.file), stop.abort());
    const options = { address: old.address, evidenceFolder: file("evidence"), signal: stop.signal, log };
    await new Keeper(pruned, { ...options, creations: async () => old.creations }).run();
    expect(JSON.parse(readFileSync(written, "utf8")).creations).to.have.length(5);
  });

  it("stays in the record when another deployment follows, and a RoundBook's is in its own", async () => {
    const [again, book] = [await studio("deploy"), await commandsOf("swiss", "studio", () => chain.rpc)("deploy")];
    const record = await readRecord(file("studio/.drawproof/chain-31337.json"));
    expect(record.creations).to.include.deep.members([...deployed.creations, ...again.creations]);
    const { creations } = await readBookRecord(file("studio/.drawproof/book-31337.json"));
    expect([creations, creations.map(({ address }) => address)]).to.deep.equal([book.creations, [book.book]]);
  });

  it("is not looked for by anything but hashes", async () => {
    for (const creation of ["0x12", ",", Array(17).fill(deployed.creations[0].transactionHash)])
      expect((await failureOf(player("verify", undefined, { address: deployed.stadium, creation }))).message).to.match(
        /^--creation must be up to 16 transactions' hashes/,
      );
  });
});
