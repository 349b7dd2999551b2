import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { fetchExample } from "../examples.js";
import { withLatestPlayer } from "../history.js";
import { chainIdOf, type Link } from "../link.js";
import { Caution } from "../parts/caution.js";
import { NodeForm } from "../parts/node-form.js";
import { describeFile, describeSubject, straysFrom } from "../subject.js";
import { pinned } from "../visit.js";
import { NO_WAIT } from "../wait.js";
import type { Outcome } from "../worker/outcome.js";
import { Controls } from "./cautions.js";
import { useErrand } from "./errand.js";
import { Follow } from "./follow.js";
import { type Actions, onNode, type Request, type Shown } from "./request.js";
import { Result } from "./result.js";
import { SecondNode } from "./second-node.js";
import { Waiting } from "./waiting.js";

interface CheckingProps extends Actions {
  request: Request;
  /** The link that a file should be of. */
  given?: Link;
  /** What to show in place of a verdict, if anything. */
  instead?: (outcome: Outcome) => JSX.Element | undefined;
  onShown?: (shown: Shown) => void;
}

/** Above the verdict, since it changes what the verdict is worth. */
function Warning({ title, text }: { title: string; text: string }): JSX.Element {
  return (
    <div class="grounds" role="alert">
      <Caution title={title}>
        <p>{text}</p>
      </Caution>
    </div>
  );
}

function Run({ request, given = {}, instead, onShown, ...actions }: CheckingProps): JSX.Element {
  const { link, receipt, example, file } = request;
  const { wait = NO_WAIT, run } = useErrand();
  const [shown, setShown] = useState<Shown>();
  const [fault, setFault] = useState<string>();
  const [isDisputed, setDisputed] = useState(false);

  function show(next: Shown): void {
    setShown({ ...next, request: pinned(next.request, next.subject) });
    onShown?.(next);
  }
  useEffect(() => {
    run(link, async (verifier) => {
      const job = { link, receipt, file: example ? await fetchExample(example) : file };
      return { ...(await verifier.call("read", job)), request, verifier };
    }).then(show, (error: unknown) => {
      setFault((error as Error).message);
    });
  }, []);
  useEffect(() => () => shown?.verifier.stop(), [shown?.verifier]);

  const askOn = (rpc: string): void => {
    actions.onRequest(onNode(withLatestPlayer(shown?.request ?? request), rpc));
  };
  if (shown) {
    const { outcome, verifier } = shown;
    const controls = (link.rpc ?? link.service) !== undefined && (
      <>
        <Follow shown={shown} onShown={show} />
        {link.rpc !== undefined && outcome.chainId !== null && outcome.source !== "file" && (
          <SecondNode
            shown={shown}
            onNode={askOn}
            onDispute={() => {
              setDisputed(true);
            }}
          />
        )}
      </>
    );
    return (
      <Controls.Provider value={controls}>
        {file && straysFrom(given, shown) && (
          <Warning
            title="This file is not what your link names"
            text={`The file is of ${describeFile(given, shown)}. Your link is about ${describeSubject(given)}. All below is about the file alone.`}
          />
        )}
        {isDisputed && (
          <Warning
            title="Two nodes disagree"
            text="All below rests on the first one, and a second shows something else."
          />
        )}
        {instead?.(outcome) ?? <Result {...{ request: shown.request, outcome, verifier }} {...actions} />}
      </Controls.Provider>
    );
  }
  const otherNode = link.rpc !== undefined && (
    <NodeForm chainId={chainIdOf(link.network)} rpc={link.rpc} onNode={askOn} />
  );
  if (fault !== undefined)
    return (
      <section class="card narrow">
        <div role="alert" class="form">
          <h1>That could not be checked</h1>
          <p>{fault}</p>
        </div>
        {otherNode}
        <button class="primary" onClick={actions.onBack}>
          Go back
        </button>
      </section>
    );
  return (
    <section class="card narrow">
      <h1 aria-live="polite">{wait.progress?.stage ?? "Checking"}…</h1>
      <Waiting wait={wait} link={link} onStop={actions.onBack}>
        {otherNode}
      </Waiting>
    </section>
  );
}

/** Runs a request in a worker of its own, which ends with it. Each request starts afresh. */
export function Checking(props: CheckingProps): JSX.Element {
  return <Run key={props.request} {...props} />;
}
