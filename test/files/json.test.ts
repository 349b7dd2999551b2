import { expect } from "chai";
import { content, parse, players, refusal } from "./support.js";

describe("JSON rosters", () => {
  const BIG = "12345678901234567891";
  const [ada, bo] = [`{"id": ${BIG}, "name": "Ada", "venue": 1.0}`, '{"name": "Bo", "id": "2", "tags": [1]}'];
  const forms = {
    "an array of objects": `[${ada}, ${bo}]`,
    "an array under players": `{"days": [1], "Players": [${ada}, ${bo}]}`,
    "the only array in an object": `{"day": 1, "data": {"roster": [${ada}, ${bo}]}}`,
    "JSON Lines": `${ada}\r\n\r\n${bo}\r\n`,
    "an array of rows": `[["id", "name", "venue"], [${BIG}, "Ada", 1], [2, "Bo"]]`,
    "comments and trailing commas": `// roster\n[${ada}, /* late */ ${bo},]`,
  };
  for (const [form, file] of Object.entries(forms)) {
    it(`reads ${form}`, async () => {
      expect(await content(file, { fileName: "a.json" })).to.deep.equal(["ids", [BIG, "Ada", "1"], ["2", "Bo"]]);
    });
  }

  it("never takes a value for a header", async () => {
    expect(await players('["name", "Ada", "\'=x"]')).to.deep.equal(["name", "Ada", "'=x"]);
    expect(await players('["Discord ID"]')).to.deep.equal(["Discord ID"]);
  });

  it("gives each player's line", async () => {
    expect((await parse("[\n1,\n\n2]")).entries.map((entry) => entry.line)).to.deep.equal([2, 4]);
  });

  it("reads an empty array as an empty roster", async () => {
    expect(await players("[]")).to.deep.equal([]);
  });

  const refused: [string, RegExp][] = [
    ["[1,\n2 3]", /line 2: the JSON is invalid/],
    ["[1,\nnull]", /line 2: .*missing/],
    ['["a",\ntrue]', /line 2: .*neither text nor a number/],
    ["[1,\n1.2e+21]", /line 2: .*scientific/],
    ['[{"id": 1},\n2]', /line 2: .*one form/],
    ['[{"id": 1,\n"id": 2}]', /line 2: .*twice/],
    ['{"a": [1], "b": [2]}', /"players" or "roster"/],
    ['["\\ud800"]', /not valid text/],
    ["[".repeat(200), /nested/],
  ];
  for (const [file, message] of refused) {
    it(`refuses ${JSON.stringify(file.slice(0, 24))}`, async () => {
      expect(await refusal(file)).to.match(message);
    });
  }
});
