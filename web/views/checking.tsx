import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Progress } from "../../src/core/progress.js";
import { VerifierClient } from "../client.js";
import { fetchExample } from "../examples.js";
import type { Outcome } from "../worker/outcome.js";
import type { Actions, Request } from "./request.js";
import { Result } from "./result.js";

type State = { request: Request } & (
  { progress?: Progress } | { error: string } | { outcome: Outcome; verifier: VerifierClient }
);

interface CheckingProps extends Actions {
  request: Request;
  /** What to show in place of a verdict, if anything. */
  instead?: (outcome: Outcome) => JSX.Element | undefined;
}

/** Runs a request in a worker of its own, which ends with it. */
export function Checking({ request, instead, ...actions }: CheckingProps): JSX.Element {
  const [state, setState] = useState<State>({ request });
  useEffect(() => {
    const verifier = new VerifierClient((progress) => {
      setState({ request, progress });
    });
    const { link, receipt, example } = request;
    (example ? fetchExample(example) : Promise.resolve(request.file))
      .then((file) => verifier.call("check", { link, file, receipt }))
      .then(
        (outcome) => {
          setState({ request, outcome, verifier });
        },
        (error: unknown) => {
          setState({ request, error: (error as Error).message });
        },
      );
    return () => {
      verifier.stop();
    };
  }, [request]);

  const now = state.request === request ? state : { request };
  if ("outcome" in now) return instead?.(now.outcome) ?? <Result {...now} {...actions} />;
  if ("error" in now)
    return (
      <section class="card narrow" role="alert">
        <h1>That could not be checked</h1>
        <p>{now.error}</p>
        <button class="primary" onClick={actions.onBack}>
          Go back
        </button>
      </section>
    );
  const { stage = "Checking", done, total } = now.progress ?? {};
  return (
    <section class="card narrow">
      <h1 aria-live="polite">{stage}…</h1>
      {done !== undefined && done !== total ? (
        <progress key="known" aria-label={stage} value={done} max={total} />
      ) : (
        <progress key="unknown" aria-label={stage} />
      )}
      <button onClick={actions.onBack}>Cancel</button>
    </section>
  );
}
