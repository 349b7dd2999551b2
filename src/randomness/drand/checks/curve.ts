// Checks are pure and cannot wait for an import, and the page must not carry the curve for those who meet no beacon.
// So whoever reads evidence that has a beacon loads the curve first, or imports with-curve.ts.
import { Mismatch } from "../../../core/checks.js";
import type { Beacon } from "../rules/beacon.js";
import type { DrandNetwork } from "../rules/networks.js";

type Curve = Pick<typeof import("../rules/signature.js"), "faultOfBeacon">;

let curve: Curve | undefined;

export function useCurve(loaded: Curve): void {
  curve = loaded;
}

export async function loadCurve(): Promise<void> {
  curve ??= await import("../rules/signature.js");
}

/** For the text of an evidence file. */
export async function loadCurveFor(json: string): Promise<void> {
  if (/"(?:adapterCode|signature)"\s*:/.test(json)) await loadCurve();
}

export function expectValidBeacon(beacon: Beacon, network: DrandNetwork): void {
  if (curve === undefined) throw new Error("A beacon was met before the curve had been loaded.");
  const fault = curve.faultOfBeacon(beacon, network);
  if (fault !== null) throw new Mismatch(fault);
}
