import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { useAnswer } from "../../parts/answer.js";
import { useDrop } from "../../parts/drop.js";
import { Fault } from "../../parts/fault.js";
import { Choice, FilePicker } from "../../parts/fields.js";
import { type DrawsClient, useDraws } from "../client.js";
import { READING_SETTINGS } from "../fields.js";
import { orderOf } from "../order.js";
import { usePreview } from "../use-preview.js";
import type { Kind, Made } from "../worker/draws.js";
import type { Values } from "../worker/preparing.js";
import { CommitForm } from "./commit-form.js";
import { OpenFile } from "./open-file.js";
import { PreviewCard } from "./preview.js";
import { ChosenFile } from "./setting.js";
import { Settings } from "./settings.js";
import { Share } from "./share.js";

/** A browser takes seconds to lay more out in a field, so a longer paste is taken as a file. */
const MOST_PASTED = 200_000;

interface DrawFormProps {
  draws: DrawsClient;
  kinds: [Kind, ...Kind[]];
  isHidden: boolean;
  onMade: (made: Made) => void;
}

function DrawForm({ draws, kinds, isHidden, onMade }: DrawFormProps): JSX.Element {
  const [[pasted, setPasted], [file, setFile], [kind, setKind]] = [useState(""), useState<File>(), useState(kinds[0])];
  // Each draw keeps its own settings, since one name can mean two things.
  const [[byKind, setByKind], [reading, setReading]] = [
    useState<Partial<Record<string, Values>>>({}),
    useState<Values>({}),
  ];
  const values = useMemo(() => ({ ...byKind[kind.name], ...reading }), [byKind, kind, reading]);
  const order = useMemo(() => orderOf(kind, file ?? pasted, values), [kind, file, pasted, values]);
  const previewed = usePreview(draws, order);
  useDrop((dropped) => {
    if (!isHidden) setFile(dropped);
  });

  function onSetting(name: string, value: Values[string]): void {
    if (name in READING_SETTINGS) setReading((before) => ({ ...before, [name]: value }));
    else setByKind((before) => ({ ...before, [kind.name]: { ...before[kind.name], [name]: value } }));
  }

  function onPaste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (text.length <= MOST_PASTED) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = event.currentTarget as HTMLTextAreaElement;
    setFile(new File([value.slice(0, selectionStart), text, value.slice(selectionEnd)], "The pasted list"));
  }

  function hindrance(): string | undefined {
    if (order === undefined) return "Give the entrants first.";
    if (!previewed.isCurrent) return "Reading the list…";
    return previewed.preview ? undefined : "The list or a setting needs mending first.";
  }

  return (
    <div class="making" hidden={isHidden}>
      <section class="hero">
        <h1>Make a draw that anybody can check</h1>
        <p>You post one link. At its time a public beacon decides, and every browser reveals the same result.</p>
      </section>
      <section class="card step">
        <h2>Who takes part</h2>
        {file ? (
          <ChosenFile
            file={file}
            onRemove={() => {
              setFile(undefined);
            }}
          />
        ) : (
          <textarea
            aria-label="Entrants"
            placeholder={"One name a line,\nor cells from a spreadsheet:\nAda\nBao\nChloé"}
            rows={8}
            spellcheck={false}
            value={pasted}
            onPaste={onPaste}
            onInput={({ currentTarget }) => {
              setPasted(currentTarget.value);
            }}
          />
        )}
        <div class="buttons">
          <FilePicker label="Choose a list" onFile={setFile} />
          <span class="quiet">or drop one: CSV, TSV, .xlsx or JSON. It stays on your device.</span>
        </div>
      </section>
      <section class="card step">
        <h2>The draw</h2>
        <Choice
          label="The draw"
          options={kinds.map((each) => [each, each.label] as const)}
          value={kind}
          onChange={setKind}
        />
        <p class="quiet">{kind.description}</p>
        <Settings settings={kind.settings} values={values} said={previewed.fault ?? ""} onChange={onSetting} />
      </section>
      <PreviewCard draws={draws} previewed={previewed} />
      <section class="card step">
        <h2>Title and time</h2>
        <CommitForm draws={draws} hindrance={hindrance()} onMade={onMade} />
      </section>
    </div>
  );
}

/** `visit` changes when the browser comes back to the form. */
export function NewDraw({ visit }: { visit: number }): JSX.Element {
  const draws = useDraws();
  const { value: [first, ...others] = [], error } = useAnswer(() => draws.call("kinds"), []);
  const [made, setMade] = useState<Made>();
  useEffect(() => {
    setMade(undefined);
  }, [visit]);
  function onMade(next: Made): void {
    // A reload then opens the draw, and Back leads to the form.
    history.pushState(null, "", next.url);
    setMade(next);
  }

  if (first === undefined) return error === undefined ? <progress aria-label="Loading" /> : <Fault text={error} />;
  return (
    <>
      <DrawForm draws={draws} kinds={[first, ...others]} isHidden={made !== undefined} onMade={onMade} />
      {made && (
        <>
          <Share made={made} />
          <OpenFile file={made.file} relay={made.relay} />
        </>
      )}
    </>
  );
}
