import { expect } from "chai";
import { ROW_HEIGHT, ROWS_IN_VIEW, rowsInView, scrollFor } from "../../web/parts/rows-in-view.js";

const VIEW = ROWS_IN_VIEW * ROW_HEIGHT;

describe("a long table on the page", () => {
  it("fills its view wherever it is scrolled to, from the first row to the last, at a height that browsers allow", () => {
    for (const count of [30, 200_000, 200_001, 1_000_000]) {
      const { first, height } = rowsInView(count, 0);
      const last = rowsInView(count, height - VIEW);
      expect([first, last.first + last.length, last.above + last.length * ROW_HEIGHT]).to.deep.equal([
        0,
        count,
        height,
      ]);
      expect(height).to.be.below(17_000_000);
      for (let step = 0; step <= 100; step++) {
        const scrolled = Math.round(((height - VIEW) * step) / 100);
        const { above, length } = rowsInView(count, scrolled);
        expect(above).to.be.within(0, scrolled);
        expect(above + length * ROW_HEIGHT).to.be.at.least(scrolled + VIEW);
      }
    }
  });

  it("scrolls to any row, however tall its rows are", () => {
    for (const count of [1_000, 1_000_000])
      for (const height of [ROW_HEIGHT, 73])
        for (const row of [0, 17, count / 2, count - 40]) {
          const scrolled = scrollFor(count, row * height, height);
          const { first, above } = rowsInView(count, scrolled, height);
          expect((row - first) * height + above - scrolled, `${row} of ${count}`).to.be.closeTo(0, 10);
        }
  });
});
