import { DrawproofError } from "../../../src/core/errors.js";
import { serve } from "../../worker/serve.js";
import { Draws } from "./draws.js";

serve(new Draws(), (error) =>
  error instanceof DrawproofError
    ? error.sentence
    : `The page itself failed, which accuses nobody: ${String(error)}. Reload it, or try a newer browser.`,
);
