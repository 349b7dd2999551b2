import { expect } from "chai";
import { getAddress } from "ethers";
import * as fc from "fast-check";
import { readFileSync } from "node:fs";
import { checksummed, shownId } from "../../src/core/wallets.js";
import { inProcess } from "../support/in-process.js";
import { drawproof, failureOf, scratchFolder } from "../support/process.js";
import { drawproofHere } from "../support/program.js";
import { parse, players, refusal } from "./support.js";

const [AB, CD] = ["ab", "cd"].map((byte) => `0x${byte.repeat(20)}`);
const SHOWN = [AB, CD].map((address) => getAddress(address));
const IDS = [AB, CD].map((address) => String(BigInt(address)));
const ADDRESSES = { [IDS[0]]: SHOWN[0], [IDS[1]]: SHOWN[1] };
const MISTYPED = SHOWN[0].replace("A", "a");
const DECIMAL = /\b\d{45,49}\b/;

describe("wallets in a roster", () => {
  it("get the checksum that ethers gives", () => {
    const property = fc.property(fc.bigInt(2n ** 128n, 2n ** 160n - 1n), (id) => {
      const address = `0x${id.toString(16).padStart(40, "0")}`;
      expect([checksummed(address), shownId(id)]).to.deep.equal([getAddress(address), getAddress(address)]);
    });
    fc.assert(property, { seed: 1 });
    for (const id of [0n, 2n ** 128n - 1n, 2n ** 160n]) expect(shownId(id)).to.equal(String(id));
  });

  for (const [source, file] of Object.entries({
    "Etherscan's export": `"HolderAddress","Quantity","PendingBalanceUpdate"\n"${AB}","3","No"\n"${CD}","1","No"\n`,
    "a page of Etherscan's": `Rank,Address,Address_Nametag,Quantity,Percentage\n1,${AB},,3,75%\n2,${CD},Bo,1,25%\n`,
    "owners with their tokens": `owner,count,tokenIds\n${AB},2,"7,12"\n${CD},1,9\n`,
    "wallets with a count of tokens": `wallet;tokens\n${AB};1\n${CD};1\n`,
    "a lone header": `Holders\n${AB}\n${CD}\n`,
    "an airdrop without a header": `${AB},1.5\n${CD},2\n`,
    "Alchemy's owners": JSON.stringify({
      ownerAddresses: [AB, CD].map((ownerAddress) => ({ ownerAddress, tokenBalances: [] })),
    }),
    "balances by holder": JSON.stringify({ [AB]: 3, [CD]: 1 }),
    "capitals and checksums": `address\n${AB.toUpperCase()}\n${SHOWN[1]}\n`,
  })) {
    it(`are read from ${source}`, async () => {
      const { kind, entries } = await parse(file);
      expect(kind).to.equal("ids");
      expect(Object.fromEntries(entries.map(({ player, address }) => [player, address]))).to.deep.equal(ADDRESSES);
    });
  }

  it("make a word among them an error, and one that has lost a digit a note", async () => {
    expect(await refusal(`address\n${AB}\nada.eth\n`)).to.include('line 3: "ada.eth" is not an address');
    const notes = [];
    await parse(`address\n${AB}\n${CD.slice(0, -1)}\n`, { onNote: (note) => notes.push(note) });
    expect(notes.join()).to.include("on line 3 is no address");
  });

  it("do not displace a column that names the player", async () => {
    expect(await players(`token_id,owner\n7,${AB}\n8,${AB}\n`)).to.deep.equal(["7", "8"]);
    expect(await players(`name,wallet\nAda,${AB}\n`)).to.deep.equal(["Ada"]);
    expect(await players("Holder\nOwner\n")).to.deep.equal(["Holder", "Owner"]);
  });

  for (const options of [{}, { idColumn: "address", nameColumn: "address" }]) {
    it(`are refused if repeated in another case, or mistyped, as ${options.idColumn ? "names" : "ids"}`, async () => {
      expect(await refusal(`address\n${AB}\n0x${"AB".repeat(20)}\n`, options)).to.include(
        `line 3: "${SHOWN[0]}" is a duplicate of line 2`,
      );
      expect(await refusal(`address\n${CD}\n${MISTYPED}\n`, options)).to.include(
        `line 3: the address ${MISTYPED} has a wrong checksum`,
      );
    });
  }
});

describe("wallets in output", () => {
  const file = scratchFolder();
  const roster = () => file("wallets.csv", `address,rating\n${AB},1500\n${CD},1510\n`);

  function expectShown(text) {
    expect(text).to.include(SHOWN[0]).and.include(SHOWN[1]).and.not.match(DECIMAL);
  }

  it("are addresses in a pairing, and ids beside their addresses in its JSON", async () => {
    expectShown((await drawproofHere("pair", roster(), "--word", 1)).stdout);
    const { matches, addresses } = (await drawproofHere("pair", roster(), "--word", 1, "--json")).json();
    expect(matches.flat()).to.have.members(IDS);
    expect(addresses).to.deep.equal(ADDRESSES);
  });

  it("are known from the file, however small", async () => {
    const burn = getAddress(`0x${"dead".padStart(40, "0")}`);
    const { stdout } = await drawproofHere("pair", file("burn.csv", `${burn}\n${AB}\n`), "--word", 1);
    expect(stdout).to.include(burn);
  });

  it("are addresses in a tick of the queue", async () => {
    const { text, addresses } = await inProcess("queue")("match", roster(), { word: 1 });
    expectShown(text);
    expect(addresses).to.deep.equal(ADDRESSES);
  });

  it("are addresses in a Swiss event, whose sheet reads back and whose file keeps the ids", async () => {
    const [swiss, event] = [inProcess("swiss"), file("event.json")];
    await swiss("create", event, { roster: roster() });
    expectShown((await swiss("pair", event, { word: 1 })).text);
    const sheet = (await swiss("pairings", event, { format: "csv" })).text;
    expectShown(sheet);
    await swiss("result", event, { from: file("sheet.csv", sheet.replace(/,\n$/, `,${AB.toUpperCase()}\n`)) });
    const { text, standings } = await swiss("standings", event);
    expectShown(text);
    expect(standings[0]).to.include({ id: IDS[0], points: 1 });
    expect(readFileSync(event, "utf8")).to.include(`"${IDS[0]}"`);
    expect((await failureOf(swiss("join", event, { player: MISTYPED }))).message).to.include("wrong checksum");
  });

  it("are addresses in the demo, and for a player who has only its evidence", async () => {
    const evidence = file("day.json");
    const demo = await drawproof("demo", "--roster", roster(), "--evidence", evidence);
    expectShown(demo.stdout);
    const { code, stdout } = await drawproof("verify", evidence, "--player", CD.toUpperCase());
    expect(code).to.equal(0);
    expectShown(stdout);
  });
});
