import { expect } from "chai";
import { settings } from "../../src/raffle/settings.js";
import { inFormsWords } from "../../web/draws/fields.js";

describe("a reader's message on the page", () => {
  it("names fields in place of flags, and leaves users' text alone", () => {
    for (const [message, worded] of [
      [
        "Give --repeats once, or give --match-case.",
        "Give “Repeated entrants” the value “once”, or tick “Letter case matters”.",
      ],
      ["Give --id-column 2, or --id-column a title.", "Give “Id column” the value “2”, or “Id column” a title."],
      ['"--sheet" is on line 2. Leave out --sheet.', '"--sheet" is on line 2. Leave out “Sheet”.'],
      ['The setting "winners" must be text.', "“Winners” must be text."],
    ])
      expect(inFormsWords(message, settings)).to.equal(worded);
  });
});
