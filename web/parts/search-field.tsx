import type { JSX } from "preact";
import { MAX_PLAYER_LENGTH } from "../../src/core/players.js";

interface SearchFieldProps {
  label: string;
  value: string;
  onInput: (value: string) => void;
}

/** For a player's id or name, which is looked for as it is typed. */
export function SearchField({ label, value, onInput }: SearchFieldProps): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        name="player"
        value={value}
        onInput={({ currentTarget }) => {
          onInput(currentTarget.value);
        }}
        enterKeyHint="search"
        autoComplete="off"
        autoCapitalize="none"
        spellcheck={false}
        maxLength={MAX_PLAYER_LENGTH}
      />
    </label>
  );
}
