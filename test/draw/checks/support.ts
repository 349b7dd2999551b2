import { reportOutput } from "../../../src/command/report.js";
import { verify } from "../../../src/index.js";
import { VERIFIERS } from "../../../src/registry/verifiers.js";
import { rpc } from "../../support/chain.js";

export const textOf = (report) => reportOutput(report, VERIFIERS).lines().join("\n");
export const cautionsOf = ({ cautions }) => cautions.map(({ code }) => code).filter((code) => code !== "local-oracle");
export const verifyDay = ({ stadium }, query = {}, node = rpc) =>
  verify(node, { address: stadium.target, retries: 0, ...query });
