// `drawproof/hardhat` for `import`. In an older Hardhat a static import of the plugin would fail before any check ran.
import { faultOfHardhat } from "./version.js";

const fault = faultOfHardhat();
if (fault !== undefined) throw new (await import("hardhat/plugins")).HardhatPluginError("drawproof", fault);

export default (await import("./index.js")).default;
