import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { timeOfRound } from "../../../src/randomness/drand/rules/networks.js";
import { useAnswer } from "../../parts/answer.js";
import { useDrop } from "../../parts/drop.js";
import { Fault } from "../../parts/fault.js";
import { FilePicker } from "../../parts/fields.js";
import { useDraws } from "../client.js";
import type { DrawLink } from "../link.js";
import { localTime, nowInSeconds } from "../times.js";
import type { Summary } from "../worker/draws.js";
import { Draw } from "./draw.js";
import { Opening } from "./opening.js";

function Claims({ link: { title, round, fingerprint } }: { link: DrawLink }): JSX.Element {
  return (
    <dl>
      <dt>Fingerprint</dt>
      <dd>
        <code class="fingerprint">{fingerprint}</code>
      </dd>
      <dt>Not checked yet</dt>
      <dd class="quiet">
        The link says that it is {title === "" ? "a draw" : <bdi>“{title}”</bdi>}, for {localTime(timeOfRound(round))}.
        Only the file can show that.
      </dd>
    </dl>
  );
}

export function OpenLink({ hash }: { hash: string }): JSX.Element {
  const [draws, [openedAt]] = [useDraws(), useState(nowInSeconds)];
  const [given, setGiven] = useState<{ summary?: Summary; fault?: string; isBusy?: true }>({});
  const { value, error } = useAnswer(async () => {
    const link = await draws.call("readLink", hash);
    return { link, summary: link.input === undefined ? undefined : await draws.call("open", link) };
  }, []);
  const summary = value?.summary ?? given.summary;

  function onFile(file: File): void {
    if (value === undefined || summary || given.isBusy) return;
    setGiven({ isBusy: true });
    draws.call("open", value.link, file).then(
      (opened) => {
        setGiven({ summary: opened });
      },
      (failure: unknown) => {
        setGiven({ fault: (failure as Error).message });
      },
    );
  }
  useDrop(onFile);

  if (value === undefined || given.isBusy) return <Opening error={error} />;
  if (summary) return <Draw {...{ draws, summary, openedAt }} relay={value.link.relay} />;
  return (
    <section class="card narrow drop needs-file">
      <h1>This draw comes with a file</h1>
      <p>
        Its list is too long for a link. Drop here the file that the organiser posted with it. It stays on your device.
      </p>
      <FilePicker label="Choose the file" onFile={onFile} />
      <Fault text={given.fault} />
      <Claims link={value.link} />
    </section>
  );
}
