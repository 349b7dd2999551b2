import { claims } from "../../../core/checks.js";

export const BEACON_CLAIMS = claims({ oracle: "It came from drand", timing: "The round of drand was still to come" });
