import { expect } from "chai";
import plugin from "../../tasks/index.js";
import { faultOfHardhat } from "../../tasks/version.js";

describe("the plugin's check of Hardhat", () => {
  it("takes 3.18 and any later 3.x", () => {
    for (const version of ["3.18.0", "3.19.0-next.1", "3.100.2"]) expect(faultOfHardhat(version)).to.equal(undefined);
  });

  for (const version of ["2.29.1", "3.0.0", "3.2.0", "3.17.9", "4.18.0"])
    it(`refuses ${version}, and points to the command`, () => {
      const fault = faultOfHardhat(version);
      expect(fault).to.include("needs Hardhat 3").and.include(`Hardhat ${version}`).and.include("npx drawproof");
      expect(fault.includes("upgrade Hardhat")).to.equal(version.startsWith("3."));
    });

  it("lets the installed one load the plugin", async () => {
    expect((await import("../../tasks/imported.js")).default).to.equal(plugin);
  });
});
