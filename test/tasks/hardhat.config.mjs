// The built plugin alone, which starts sooner, with `localhost` on the port that the test's node got.
import drawproof from "../../dist/tasks/index.js";

export default {
  plugins: [drawproof],
  networks: { localhost: { type: "http", url: process.env.DRAWPROOF_TEST_URL } },
};
