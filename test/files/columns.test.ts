import { expect } from "chai";
import { content, players, refusal } from "./support.js";

describe("roster columns", () => {
  it("lets the id identify and the name label, in any order", async () => {
    const file = "elo,Name,token_id,host,party\n1500,Ada,3,yes,a\n1400,Ada,4,no,a\n";
    expect(await content(file)).to.deep.equal(["ids", ["3", "Ada"], ["4", "Ada"]]);
    expect(await content("id,player\n3,Ada\n")).to.deep.equal(["ids", ["3", "Ada"]]);
  });

  it("takes a team for the player only when there is nothing better", async () => {
    expect(await content("team_id,team_name\n57,Owls\n")).to.deep.equal(["ids", ["57", "Owls"]]);
    expect(await content("team_id,team_name,player_id\n57,Owls,3\n")).to.deep.equal(["ids", ["3"]]);
    expect(await content("team,name\nOwls,Ada\n")).to.deep.equal(["names", ["Ada"]]);
  });

  it("finds the column of an option by header or number", async () => {
    const file = "team_id,team_name\n57,Owls\n";
    for (const idColumn of ["team_name", " Team Name", "2"]) {
      expect(await content(file, { idColumn })).to.deep.equal(["names", ["Owls"]]);
    }
    const options = { idColumn: "nr", nameColumn: "SPIELER", venueColumn: "3" };
    expect(await content("Pokal\nNr.;Spieler;Ort\n4;Ada;Nord\n", options)).to.deep.equal(["ids", ["4", "Ada", "Nord"]]);
  });

  it("lists the columns when an option names none of them", async () => {
    expect(await refusal("id,name\n1,Ada\n", { idColumn: "nr" })).to.match(/line 1: .*"nr".*"id", "name"/);
    expect(await refusal("1\n2\n", { venueColumn: "2" })).to.include('no column "2"');
  });

  it("refuses to choose between two columns", async () => {
    expect(await refusal("Cup\nid,player_id\n1,2\n")).to.match(/line 2: .*ambiguous.*--id-column/);
    expect(await refusal("id,name,Name\n1,a,b\n")).to.match(/line 1: .*ambiguous.*--name-column/);
    expect(await refusal("name,fide_id\nAda,5\n")).to.match(/line 1: .*ambiguous.*--id-column/);
    expect(await refusal("rating,region\n1,EU\n")).to.match(/line 1: none of the columns.*--id-column/);
  });

  it("does not enrol a header that it does not know, or a sum", async () => {
    expect(await refusal("Spieler;Punkte\nAda;3\nBo;4\n", { idColumn: "1" })).to.match(/line 1: .*may be a header/);
    expect(await refusal("id name\n1 Ada\n")).to.include("separated by spaces");
    expect(await refusal("name,elo\nAda,3\nTotal,3\n")).to.match(/line 3: "Total"/);
  });

  it("drops a title above a single column", async () => {
    for (const top of ["Friday night\nname", "Friday night\n\nplayer", "Spring Cup\nplayer", "Players\nName"]) {
      expect(await players(`${top}\nAda\nBo\n`), top).to.deep.equal(["Ada", "Bo"]);
    }
  });

  it("does not take players for a title", async () => {
    expect(await refusal("Ada\nBo\nPlayer\nCy\n")).to.match(/line 3: .*line 1 above it may be a player/);
    expect(await refusal("1\n2\nid\n3\n")).to.match(/line 3: /);
    expect(await players("1,Ada\n2,Player\n3,Cy\n")).to.deep.equal(["1", "2", "3"]);
  });

  describe("without a header", () => {
    const lists = [
      [..."ABCDEFGHIJ"],
      ["Smith, John", "Doe, Jane"],
      ["Smith, John"],
      ["Ada", "Smith,John", "TSM|Bo", "Cy"],
      ["[TSM] Ada", "[42] Bo"],
      ["Host", "Ada"],
      ["5", "6"],
    ];
    for (const list of lists) {
      it(`keeps every line of ${list.join(" / ")}`, async () => {
        expect(await players(list.join("\n"))).to.deep.equal(list);
      });
    }

    it("does not take a row of separators for a name", async () => {
      expect(await players("Ada\n,,\nBo\n;\n")).to.deep.equal(["Ada", "Bo"]);
    });

    it("reads a number and a name", async () => {
      expect(await content("1, Ada, 1500\n2, Bo, 1400\n")).to.deep.equal(["ids", ["1", "Ada"], ["2", "Bo"]]);
    });

    it("drops a title above numbers, and asks about one above names", async () => {
      expect(await players("Friday night\n\n1,Ada\n2,Bo\n")).to.deep.equal(["1", "2"]);
      expect(await refusal("Spring Cup\n\nAda\nBo\n")).to.match(/line 1: .*a title or a player/);
    });

    it("asks about every other layout", async () => {
      for (const file of ["Smith,John\nDoe,Jane", "Ada,1500\nBo,1400", "1,234\n2,345", "1,2,3", "Ada, Bo, Cy"]) {
        expect(await refusal(file), file).to.match(/line 1: .*--id-column/);
      }
    });

    it("asks about a column that may be the venue", async () => {
      const file = "1,Ada,4\n2,Bo,4\n";
      expect(await refusal(file)).to.include("--venue-column 3");
      expect(await content(file, { venueColumn: "3" })).to.deep.equal(["ids", ["1", "Ada", "4"], ["2", "Bo", "4"]]);
      expect(await content(file, { idColumn: "1" })).to.deep.equal(["ids", ["1", "Ada"], ["2", "Bo"]]);
    });
  });
});
