import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { download } from "../../parts/download.js";
import { Fault } from "../../parts/fault.js";

interface SaveProps {
  label: string;
  summary: { title: string; fingerprint: string };
  /** Of the file's name. */
  ending: string;
  make: () => Promise<Blob>;
  isPrimary?: boolean;
  onSaved?: () => void;
}

/** With the start of the fingerprint, so that two draws of one title do not replace each other's files. */
function stemOf({ title, fingerprint }: SaveProps["summary"]): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["draw"];
  return [...words.slice(0, 6), fingerprint.slice(0, 4)].join("-");
}

export function SaveButton({ label, summary, ending, make, isPrimary, onSaved }: SaveProps): JSX.Element {
  const [fault, setFault] = useState<string>();
  function save(): void {
    make().then(
      (blob) => {
        download(blob, stemOf(summary) + ending);
        onSaved?.();
      },
      (error: unknown) => {
        setFault((error as Error).message);
      },
    );
  }
  return (
    <>
      <button class={isPrimary ? "primary" : undefined} onClick={save}>
        {label}
      </button>
      <Fault text={fault} />
    </>
  );
}
