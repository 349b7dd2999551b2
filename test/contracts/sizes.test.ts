import { expect } from "chai";
import { artifacts } from "hardhat";

/** EIP-170 and EIP-3860. */
const [MOST_CODE, MOST_CREATION_CODE] = [24_576, 49_152];
const ROOM = 500;

const bytesOf = (hex) => (hex.length - 2) / 2;

describe("the contracts' sizes", () => {
  it(`leave ${ROOM} bytes under the limits on code and on creation code [gas]`, async () => {
    const names = [...(await artifacts.getAllFullyQualifiedNames())].filter((name) => name.startsWith("contracts/"));
    expect(names).to.include.members(["contracts/Stadium.sol:Stadium", "contracts/Matchmaker.sol:Matchmaker"]);
    for (const name of names) {
      const { deployedBytecode, bytecode } = await artifacts.readArtifact(name);
      expect(bytesOf(deployedBytecode), name).to.be.at.most(MOST_CODE - ROOM);
      expect(bytesOf(bytecode), name).to.be.at.most(MOST_CREATION_CODE - ROOM);
    }
  });
});
