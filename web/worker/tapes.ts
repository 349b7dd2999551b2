// All that only a queue's tape needs, to be fetched as one.
export { parseReceipt } from "../../src/queue/checks/receipt.js";
export { httpTape } from "../../src/queue/checks/source.js";
export { engineFor, tapeProtocol } from "../../src/queue/checks/verify.js";
