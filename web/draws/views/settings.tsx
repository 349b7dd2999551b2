import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Setting } from "../../../src/one-off/format.js";
import { inFormsWords, READING_SETTINGS } from "../fields.js";
import type { Values } from "../worker/preparing.js";
import { SettingField } from "./setting.js";

/** A format lists its settings from the most used down. */
const UNFOLDED = 3;

interface SettingsProps {
  settings: Record<string, Setting>;
  values: Values;
  /** What the reader has said. A folded field that it names is unfolded. */
  said: string;
  onChange: (name: string, value: Values[string]) => void;
}

export function Settings({ settings, values, said, onChange }: SettingsProps): JSX.Element {
  const own = Object.entries(settings);
  const folded = [...own.slice(UNFOLDED), ...Object.entries<Setting>(READING_SETTINGS)];
  const [more, isNamed] = [
    useRef<HTMLDetailsElement>(null),
    folded.some(([, { label }]) => said.includes(`“${label}”`)),
  ];
  useEffect(() => {
    if (isNamed && more.current) more.current.open = true;
  }, [isNamed]);
  const fieldsOf = (entries: [string, Setting][]): JSX.Element => (
    <div class="settings">
      {entries.map(([name, setting]) => (
        <SettingField
          key={name}
          setting={setting}
          help={inFormsWords(setting.help, settings)}
          value={values[name]}
          onChange={(value) => {
            onChange(name, value);
          }}
        />
      ))}
    </div>
  );
  return (
    <>
      {fieldsOf(own.slice(0, UNFOLDED))}
      <details ref={more}>
        <summary>More settings</summary>
        {fieldsOf(folded)}
      </details>
    </>
  );
}
