import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { Setting } from "../../../src/one-off/format.js";
import { FilePicker } from "../../parts/fields.js";
import type { Values } from "../worker/preparing.js";

interface SettingProps {
  setting: Setting;
  /** In the form's words. */
  help: string;
  value: Values[string];
  onChange: (value: Values[string]) => void;
}

const MAX_SETTING_LENGTH = 2_000;

export function ChosenFile({ file, onRemove }: { file: File; onRemove: () => void }): JSX.Element {
  return (
    <p class="chosen-file">
      <bdi>{file.name}</bdi>
      <button type="button" onClick={onRemove}>
        Remove
      </button>
    </p>
  );
}

/** The field of any setting. It keeps what is typed as it is, and an empty one leaves the format's default. */
export function SettingField({ setting, help, value, onChange }: SettingProps): JSX.Element {
  const id = useId();
  const common = { id, "aria-describedby": `${id}-help` };
  const typed = typeof value === "string" ? value : "";

  function control(): JSX.Element {
    if (setting.kind === "file")
      return value instanceof File ? (
        <ChosenFile
          file={value}
          onRemove={() => {
            onChange(undefined);
          }}
        />
      ) : (
        <FilePicker id={id} label="Choose a file" onFile={onChange} />
      );
    if (setting.kind === "switch")
      return (
        <input
          {...common}
          type="checkbox"
          checked={value === true}
          onChange={({ currentTarget }) => {
            onChange(currentTarget.checked || undefined);
          }}
        />
      );
    if (setting.kind === "choice")
      return (
        <select
          {...common}
          value={typed}
          onChange={({ currentTarget }) => {
            onChange(currentTarget.value);
          }}
        >
          <option value="">(default)</option>
          {setting.choices.map((choice) => (
            <option value={choice}>{choice}</option>
          ))}
        </select>
      );
    return (
      <input
        {...common}
        value={typed}
        inputMode={setting.kind === "count" ? "numeric" : undefined}
        placeholder={setting.kind === "text" ? `such as ${setting.example}` : undefined}
        autoComplete="off"
        autoCapitalize="none"
        spellcheck={false}
        maxLength={MAX_SETTING_LENGTH}
        onInput={({ currentTarget }) => {
          onChange(currentTarget.value);
        }}
      />
    );
  }
  return (
    <div class={`setting is-${setting.kind}`}>
      <label for={id}>{setting.label}</label>
      {control()}
      <small id={`${id}-help`}>
        {help}
        {"isList" in setting && ". Put commas between several"}
      </small>
    </div>
  );
}
