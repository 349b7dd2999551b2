// The project's own configuration, with `localhost` on the port that the test's node got.
import base from "../../hardhat.config.js";

export default {
  ...base,
  networks: { localhost: { type: "http", url: process.env.DRAWPROOF_TEST_URL } },
};
