import { expect } from "chai";
import { parse as parseCsv } from "csv-parse/sync";
import * as fc from "fast-check";
import { toCsv } from "../../src/files/csv.js";
import { printable } from "../../src/files/terminal.js";
import { players } from "./support.js";

const awkward = fc.constantFrom(..."=+-@＝'\",;|\t\r\n\x1b\x1a #[{1é", "id", "name", "player", "Total", "---", ", ");
const anyText = fc.oneof(
  fc.string({ unit: awkward }),
  fc.string({ unit: awkward, maxLength: 2 }),
  fc.string({ unit: "binary" }),
);

describe("toCsv", () => {
  it("guards formulas and quotes separators", () => {
    const rows = [
      ["=1+1", "a;=b"],
      ["'@x", "O'Neil"],
    ];
    expect(toCsv(["one", "two"], rows)).to.equal(`one,two\n'=1+1,"a;=b"\n''@x,O'Neil\n`);
  });

  it("starts no cell with a formula", () => {
    const property = fc.property(anyText, (text) => {
      expect(parseCsv(toCsv(["a", "b"], [["x", text]]))[1]?.[1]).not.to.match(/^(?:[\t\r]|\s*[=+\-@＝])/);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it("writes any names so that they read back identical", async () => {
    const name = anyText.map((text) => text.trim().normalize("NFC")).filter((text) => /^[^\0]+$/.test(text));
    const property = fc.asyncProperty(fc.uniqueArray(name), async (names) => {
      expect(
        await players(
          toCsv(
            ["name"],
            names.map((text) => [text]),
          ),
        ),
      ).to.deep.equal(names);
    });
    await fc.assert(property, { seed: 1, numRuns: 2000 });
  }).timeout(60_000);
});

describe("printable", () => {
  it("shows controls, escape sequences and bidi overrides", () => {
    expect(printable("a\x1b[31m\r\n\t\x9b\u202eb\u2066")).to.equal("a\\u001b[31m\\r\\n\\t\\u009b\\u202eb\\u2066");
  });

  it("leaves writing and emoji alone", () => {
    const text = "Zoë 李 مريم 👩‍💻 C:\\players";
    expect(printable(text)).to.equal(text);
  });
});
