// Importing this lets checks meet a beacon at any time. See curve.ts.
import { faultOfBeacon } from "../rules/signature.js";
import { useCurve } from "./curve.js";

useCurve({ faultOfBeacon });
