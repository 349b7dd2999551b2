// What a recorder's thread runs.
import { workerData } from "node:worker_threads";
import { type Endpoint, expose } from "comlink";
import { Recorder } from "./recorder.js";

const { checkpoint, port } = workerData as { checkpoint: Uint8Array; port: Endpoint };

expose(new Recorder(checkpoint), port);
