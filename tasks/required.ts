// `drawproof/hardhat` for `require`, which is how Hardhat 2 loads a config, and which takes no module that awaits.
import { createRequire } from "node:module";
import { faultOfHardhat } from "./version.js";

const require = createRequire(import.meta.url);

const fault = faultOfHardhat();
if (fault !== undefined) {
  // Hardhat reports any other kind of error as a bug.
  const { HardhatPluginError } = require("hardhat/plugins") as typeof import("hardhat/plugins");
  throw new HardhatPluginError("drawproof", fault);
}

export default (require("./index.js") as typeof import("./index.js")).default;
