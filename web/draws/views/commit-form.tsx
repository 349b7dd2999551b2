// The last step of making a draw: its title and its time.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Setting } from "../../../src/one-off/format.js";
import { Fault } from "../../parts/fault.js";
import type { DrawsClient } from "../client.js";
import { nowInSeconds } from "../times.js";
import type { Made } from "../worker/draws.js";
import type { Values } from "../worker/preparing.js";
import { SettingField } from "./setting.js";
import { timeOf, USUAL_WHEN, type When, WhenField } from "./when.js";

/** Nobody could post a link in less. */
const LEAST_SECONDS_AHEAD = 30;

const FIELDS = {
  title: {
    kind: "text",
    example: "Spring giveaway",
    label: "Title",
    help: "Everybody sees it, and it cannot be changed later",
  },
  relay: {
    ...{ kind: "text", example: "http://127.0.0.1:8651", label: "Relay" },
    help: "One for the link to name, in place of drand's public relays",
  },
  isRehearsal: {
    ...{ kind: "switch", label: "Rehearse with the local beacon" },
    help: "It proves nothing. The command “drawproof relay” serves it",
  },
} as const satisfies Record<string, Setting>;

interface CommitProps {
  draws: DrawsClient;
  /** Why no link can be made yet. */
  hindrance: string | undefined;
  onMade: (made: Made) => void;
}

export function CommitForm({ draws, hindrance, onMade }: CommitProps): JSX.Element {
  const [[values, setValues], [when, setWhen]] = [useState<Values>({}), useState<When>(USUAL_WHEN)];
  const [[fault, setFault], [isBusy, setBusy]] = [useState<string>(), useState(false)];
  const textOf = (value: Values[string]): string => (typeof value === "string" ? value.trim() : "");

  async function commit(): Promise<void> {
    const at = timeOf(when, nowInSeconds());
    if (Number.isNaN(at)) throw new Error("Give the draw's date and time.");
    if (at < nowInSeconds() + LEAST_SECONDS_AHEAD)
      throw new Error(
        `Choose a time at least ${LEAST_SECONDS_AHEAD} seconds ahead, so that the link can be posted first.`,
      );
    const options = { at, title: textOf(values.title), network: values.isRehearsal ? "local" : "quicknet" } as const;
    onMade(await draws.call("commit", options, location.origin + location.pathname, textOf(values.relay) || undefined));
  }

  function onClick(): void {
    if (hindrance !== undefined || isBusy) return;
    setBusy(true);
    setFault(undefined);
    void commit()
      .catch((error: unknown) => {
        setFault((error as Error).message);
      })
      .finally(() => {
        setBusy(false);
      });
  }

  const field = (name: keyof typeof FIELDS): JSX.Element => (
    <SettingField
      setting={FIELDS[name]}
      help={FIELDS[name].help}
      value={values[name]}
      onChange={(value) => {
        setValues((before) => ({ ...before, [name]: value }));
      }}
    />
  );
  return (
    <>
      {field("title")}
      <WhenField when={when} onChange={setWhen} />
      <details>
        <summary>Another relay, or a rehearsal</summary>
        <div class="settings">
          {field("relay")}
          {field("isRehearsal")}
        </div>
      </details>
      <Fault text={fault} />
      <div class="buttons">
        <button class="primary large" aria-disabled={hindrance !== undefined || isBusy} onClick={onClick}>
          Make the link
        </button>
        <span class="quiet">{isBusy ? "Making it…" : (hindrance ?? "Whoever has it can read the list.")}</span>
      </div>
    </>
  );
}
