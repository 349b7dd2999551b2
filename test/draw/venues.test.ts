import { expect } from "chai";
import { findVenue } from "../../src/draw/venues.js";

describe("a venue that is asked for by name", () => {
  it("is refused with the reason if the Stadium's venues have none", () => {
    expect(() => findVenue([""], "Bronze")).to.throw("venues have no names, only the numbers: 0.");
  });
});
