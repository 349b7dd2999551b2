import { expect } from "chai";
import { startAnvil } from "../../src/operate.js";
import { inProcess } from "../support/in-process.js";
import { scratchFolder } from "../support/process.js";
import { DRAWS, LIST } from "./support.js";

describe("end to end: a one-off draw", () => {
  const [file, offline] = [scratchFolder(), inProcess("draw")];
  const list = () => file("list.csv", LIST);

  for (const source of ["chainlink", "drand"])
    it(`is drawn on a RoundBook with ${source} as it is offline, once, and with the other tries listed`, async () => {
      const chain = await startAnvil();
      try {
        const context = () => ({ rpc: chain.rpc, project: file(source), namesNode: true });
        const onChain = inProcess("draw", context);
        await inProcess("book", context)("deploy", undefined, { source });
        for (const [index, [name, field, flags]] of DRAWS.entries()) {
          const { event, word, proven, [field]: result } = await onChain(name, list(), flags);
          expect([proven, (await offline(name, list(), { ...flags, word }))[field]]).to.deep.equal([true, result]);
          const report = await onChain("verify", undefined, { event, player: "3" });
          expect([report.verdict, report.event.otherEventCount, report.tables.at(-1).title]).to.deep.equal([
            "verified",
            index,
            "Your result",
          ]);
          expect(await onChain(name, list(), flags)).to.include({ event, word, resumed: true });
        }
      } finally {
        await chain.stop();
      }
    });
});
