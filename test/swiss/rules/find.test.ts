import { expect } from "chai";
import { playerOf } from "../../../src/swiss/checks/player.js";
import { requirePlayer } from "../../../src/swiss/commands/source.js";
import { didYouMean, playerFinder } from "../../../src/swiss/rules/find.js";
import { eventOf } from "../support.js";

const named = (...names) => eventOf(names.length, {}, (index) => ({ name: names[index] }));

describe("A player's name", () => {
  const spellings = {
    "Seán O’Brien": ["sean o'brien", "SEAN OBRIEN", "Sean O Brien", "O`Brien, Seán", "Sean O´Brien (1)"],
    "Søren Weiß": ["Soren Weiss", "SØREN WEISS"],
    "Łukasz Đurić": ["lukasz duric"],
    "Vachier-Lagrave, Maxime": ["Maxime Vachier Lagrave", "maxime vachier–lagrave", "VachierLagrave Maxime"],
    "Işık Æbelø": ["ISIK AEBELO"],
    "J. R. Smith": ["J R Smith", "Smith, J.R."],
    王小明: ["王小明"],
  };
  const event = named(...Object.keys(spellings));

  it("is found whatever its accents, apostrophes, hyphens, case and order", () => {
    const find = playerFinder(event.players);
    for (const [player, texts] of Object.values(spellings).entries())
      for (const text of texts) expect(find(text), text).to.deep.equal([player]);
  });

  it("finds the closer spelling first, and both players where two fit alike", () => {
    const find = playerFinder(named("O'Neil", "ONeil", "Li Wei", "Wei Li", "Anne").players);
    const found = ["o'neil", "oneil", "O’Neil", "li wei", "Li, Wei", "Ann E"].map(find);
    expect(found).to.deep.equal([[0], [1], [0, 1], [2], [2, 3], []]);
  });

  it("is never made of a score", () => {
    const find = playerFinder(eventOf(12, {}, (index) => ({ name: `Team ${index + 1}` })).players);
    expect(["1-0", "-1", "1.", "Team 1-2", "team-12"].map(find)).to.deep.equal([[], [], [], [], [11]]);
  });

  it("is suggested for a slip, a lone name or another order, and never taken", () => {
    for (const text of ["Soren Wiess", "weiss", "Søren", "Weiss Soren", "S. Weiss", "Sorenweiss"]) {
      expect(didYouMean(event.players, text), text).to.equal(" Did you mean Søren Weiß (2)?");
      expect(() => requirePlayer(event, text)).to.throw("is no player of this event. Did you mean Søren Weiß (2)?");
    }
    expect(didYouMean(event.players, "王小朋")).to.include("王小明");
    expect(didYouMean(named("Ben", "Ada").players, "Bne")).to.equal(" Did you mean Ben (1)?");
    expect(playerOf(event, [], "Duric")).to.include({ standing: null, suggestion: " Did you mean Łukasz Đurić (3)?" });
  });

  it("is suggested with at most two others, and not for what is far from all", () => {
    const { players } = named(..."Ada Ben Cy Dee Ed".split(" ").map((first) => `${first} Lee`));
    expect(didYouMean(players, "Lee")).to.equal(
      " Did you mean Ada Lee (1) or Ben Lee (2) or Cy Lee (3) or one of 2 others?",
    );
    for (const text of ["Kasparov", "Zoltan Lee", "77", "", "?"]) expect(didYouMean(players, text), text).to.equal("");
  });
});
