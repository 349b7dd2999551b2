import type { ComponentChildren, JSX } from "preact";

interface FieldProps {
  label: string;
  name: string;
  value?: string;
  placeholder?: string;
  isNumber?: boolean;
  isRequired?: boolean;
}

export function Field({ label, name, value, placeholder, isNumber, isRequired }: FieldProps): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        name={name}
        defaultValue={value}
        placeholder={placeholder}
        required={isRequired}
        inputMode={isNumber ? "numeric" : undefined}
        autoComplete="off"
        autoCapitalize="none"
        spellcheck={false}
        maxLength={2_000}
      />
    </label>
  );
}

type Values = Partial<Record<string, string>>;

const valuesOf = (form: HTMLFormElement): Values => Object.fromEntries(new FormData(form)) as Values;

export function Form({
  onValues,
  onDraft,
  children,
  ...rest
}: {
  class?: string;
  onValues: (values: Values) => void;
  /** At each change, before the form is sent. */
  onDraft?: (values: Values) => void;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <form
      {...rest}
      onSubmit={(event) => {
        event.preventDefault();
        onValues(valuesOf(event.currentTarget));
      }}
      onInput={(event) => onDraft?.(valuesOf(event.currentTarget))}
    >
      {children}
    </form>
  );
}

export function FilePicker({
  id,
  label,
  onFile,
}: {
  id?: string;
  label: string;
  onFile: (file: File) => void;
}): JSX.Element {
  return (
    <label class="button">
      {label}
      <input
        id={id}
        class="unseen"
        type="file"
        onChange={({ currentTarget }) => {
          const [file] = currentTarget.files ?? [];
          if (file) onFile(file);
          // Or the same file, once mended, could not be chosen again.
          currentTarget.value = "";
        }}
      />
    </label>
  );
}

interface ChoiceProps<Value> {
  label: string;
  options: readonly (readonly [Value, string])[];
  value: Value;
  onChange: (value: Value) => void;
}

const MOST_BUTTONS = 6;

/** One of a few as buttons, or of many as a menu. */
export function Choice<Value>({ label, options, value, onChange }: ChoiceProps<Value>): JSX.Element {
  if (options.length > MOST_BUTTONS)
    return (
      <select
        aria-label={label}
        onChange={({ currentTarget }) => {
          onChange(options[currentTarget.selectedIndex]?.[0] ?? value);
        }}
      >
        {options.map(([each, text]) => (
          <option selected={each === value}>{text}</option>
        ))}
      </select>
    );
  return (
    <div class="choice" role="group" aria-label={label}>
      {options.map(([each, text]) => (
        <button
          type="button"
          aria-pressed={each === value}
          onClick={() => {
            onChange(each);
          }}
        >
          <bdi>{text}</bdi>
        </button>
      ))}
    </div>
  );
}
