import { expect } from "chai";
import * as fc from "fast-check";
import { groupKey } from "../../src/index.js";
import { parse, refusal } from "./support.js";
import { numeric, workbook } from "../../scripts/support/workbook.js";

const WALLET = "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed";

async function members(source, groupColumn = "club", options = {}) {
  const { entries } = await parse(source, { groupColumn, ...options });
  return entries.map(({ player, name, group }) => [player, name, group].filter(Boolean).join(" "));
}

const withClubs = (...clubs) => `id,club\n${clubs.map((club, row) => `${row + 1},${club}\n`).join("")}`;

describe("a roster's groups", () => {
  it("gives one key to the spellings of a group, and another to each other group", () => {
    const spellings = {
      "real madrid": ["Real Madrid", " REAL  madrid ", "Real\u00a0Madrid", "Real\nMadrid", "Real\u200b Madrid\u200e"],
      realmadrid: ["RealMadrid", "ＲｅａｌＭａｄｒｉｄ"],
      málaga: ["Málaga", "MA\u0301LAGA"],
      malaga: ["Malaga"],
      giessen: ["Gießen", "GIESSEN", "GIEẞEN"],
      istanbul: ["İstanbul", "ISTANBUL", "ıstanbul"],
      άρης: ["Άρης", "ΆΡΗΣ"],
      "king's - b": ["King’s – B", "King's - B"],
      7: ["7", "7.0", "7,00", "007", "'7", '="7"', "７"],
      0: ["0", "00", "0.0"],
      "7.000": ["7.000"],
      7.5: ["7.5"],
      na: ["NA"],
      false: ["FALSE"],
      [WALLET.toLowerCase()]: [WALLET, WALLET.toUpperCase()],
    };
    for (const [key, cells] of Object.entries(spellings))
      for (const cell of cells) expect(groupKey(cell), cell).to.equal(key);
    expect(groupKey("🏴󠁧󠁢󠁥󠁮󠁧󠁿")).not.to.equal(groupKey("🏴󠁧󠁢󠁳󠁣󠁴󠁿"));
    for (const cell of ["", " ", "\u200b", "-", "—", "?", "N/A", "None", "NULL", "NaN", "<NA>"])
      expect(groupKey(cell), cell).to.equal(undefined);
  });

  it("gives a key itself as its key", () => {
    const awkward = fc.constantFrom(..."İıiIßẞΣςǰΐᾳŉ´¨™ﬁ0７.,'’ -\u0307\u0301\u0323\u0345\u200d");
    const cells = fc.oneof(fc.string({ unit: awkward, maxLength: 5 }), fc.string({ unit: "binary" }));
    const property = fc.property(cells, (cell) => {
      expect(groupKey(groupKey(cell) ?? "")).to.equal(groupKey(cell));
    });
    fc.assert(property, { seed: 1, numRuns: 5000 });
  });

  it("reads the column from every format, and only when asked", async () => {
    const sources = [
      "id,Club\n1,Owls\n2,\n3,7.0\n",
      "Spring cup\n\nid;CLUB\r\n1; OWLS\r\n2\r\n3;7,0\r\n",
      "club\tid\nowls\t1\n\t2\n7\t3\n",
      '[{"id":1,"club":"Owls"},{"id":2,"club":null},{"id":3,"club":7}]',
      '{"id":1,"club":"Owls"}\n{"id":2}\n{"id":3,"club":7.0}\n',
      '[["id","club"],[1,"Owls"],[2],[3,7]]',
      workbook({ Players: [["id", "club"], ["1", "Owls"], ["2"], ["3", numeric("7")]] }),
    ];
    for (const source of sources) expect(await members(source)).to.deep.equal(["1 owls", "2", "3 7"]);
    expect((await parse(sources[0])).entries[0]).to.deep.equal({ player: "1", line: 2 });
  });

  it("names a group as the file first spells it", async () => {
    const { entries } = await parse(withClubs("The Owls", "THE OWLS"), { groupColumn: "2" });
    expect(entries[1]).to.deep.equal({ player: "2", line: 3, group: "the owls", groupName: "The Owls" });
  });

  it("does not take the groups for the players, their names or their venues", async () => {
    for (const [source, column, expected] of [
      ["team_id,name\n5,Ada\n5,Ben\n", "team_id", ["Ada 5", "Ben 5"]],
      ["name,club_id\nAda,5\nBen,5\n", "Club ID", ["Ada 5", "Ben 5"]],
      ["id,team_name\n1,Owls\n2,Owls\n", "team_name", ["1 owls", "2 owls"]],
      ["first name,last name,team\nAda,Lee,Owls\n", "team", ["Ada Lee owls"]],
      [`token,owner\n1,${WALLET}\n`, "owner", [`1 ${WALLET.toLowerCase()}`]],
      ["1,Owls\n2,Owls\n", "2", ["1 owls", "2 owls"]],
      ["Ada, Owls\nBen, Owls\n", "2", ["Ada owls", "Ben owls"]],
      ["1,Ada,Owls\n2,Ben,Owls\n", "3", ["1 Ada owls", "2 Ben owls"]],
    ])
      expect(await members(source, column), source).to.deep.equal(expected);
  });

  it("notes what the organiser may not have meant", async () => {
    const notesOn = async (...clubs) => {
      const notes = [];
      await members(withClubs(...clubs), "club", { onNote: (note) => notes.push(note) });
      return notes.join("\n");
    };
    expect(await notesOn("Owls", "owls", "", "Foxes", WALLET)).to.equal("");
    expect(await notesOn("Owls", "n/a")).to.equal('"n/a" on line 3 is read as no group, like an empty cell.');
    expect(await notesOn("", "")).to.equal("Column 2 names no group, so nobody is kept apart.");
    expect(await notesOn("F.C. Köln", "FC Koln")).to.contain('"F.C. Köln" on line 2 and "FC Koln" on line 3 are two');
    expect(await notesOn(WALLET.replace("5a", "6a"))).to.match(/^On line 2, .* has a wrong checksum/);
  });

  it("takes a name of 128 bytes, and refuses a cell or a column that is no group", async () => {
    expect(await members(withClubs("é".repeat(64)))).to.deep.equal([`1 ${"é".repeat(64)}`]);
    for (const [source, groupColumn, message] of [
      [withClubs(`${"é".repeat(64)}x`), "club", "takes 129 bytes of UTF-8, and the limit is 128"],
      [withClubs("ﷺ".repeat(4)), "club", "takes 132 bytes"],
      [withClubs("Owls", "#N/A"), "club", 'line 3: the group "#N/A" is a spreadsheet error'],
      [withClubs("1.23E+17"), "club", "is in scientific notation"],
      ['[{"id":1,"club":["a","b"]}]', "club", "is neither text nor a number"],
      ['[{"id":1,"club":"\\ud800"}]', "club", "is not valid text"],
      [
        withClubs("Owls"),
        "guild",
        'there is no column "guild". Give --apart one of "id", "club", or a number from 1 to 2',
      ],
      ["Ada\nBen\n", "club", 'there is no column "club". Give --apart a number from 1 to 1'],
      ["id,club,Club\n1,a,b\n", "club", "it is ambiguous"],
      ["id,name\n1,Ada\n", "id", "column 1 tells the players apart"],
      ["Ada\nBen\n", "1", "column 1 tells the players apart"],
    ])
      expect(await refusal(source, { groupColumn })).to.contain(message);
  });
});
