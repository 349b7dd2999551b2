import { DrawproofError } from "../../src/core/errors.js";
import { adviceOn } from "./advice.js";
import { send, serve } from "./serve.js";
import { Follower } from "./follower.js";

function explanationOf(error: unknown): string {
  if (!(error instanceof DrawproofError)) return `The check itself failed, which accuses nobody: ${String(error)}`;
  return error.problem ? `${error.sentence} ${adviceOn(error.problem)}` : error.message;
}

serve(
  new Follower((progress) => {
    send({ progress });
  }),
  explanationOf,
);
