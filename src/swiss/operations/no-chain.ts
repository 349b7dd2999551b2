// A Swiss event whose words come from drand, with no chain. Each round is a commitment of its own.
import { checkCommitment, type CommitmentReport } from "../../commitment/checks/check.js";
import { fileOf } from "../../commitment/commit.js";
import { withResult } from "../../commitment/finish.js";
import type { CommitmentEvidence } from "../../commitment/schema.js";
import { type Checklist, expectSame } from "../../core/checks.js";
import type { CommittedRound, EventFile } from "../files/event-file.js";
import { type Bookmark, rewound } from "../rules/rewind.js";
import { roundFormat, SWISS_ROUNDS } from "../rules/round-format.js";

/** Rebuilt from the event as it is now. If that was changed behind the amendments' back, so is the fingerprint. */
export function commitmentOfRound(
  { rules, tournament }: EventFile,
  bookmark: Bookmark,
  { network, round }: Pick<CommittedRound, "network" | "round">,
): CommitmentEvidence {
  const draw = roundFormat(rules);
  const input = draw.input.encode(rewound(tournament, bookmark));
  return fileOf({ draw, title: tournament.terms.title, network, round, input });
}

/** `told` is the round as the event's file has it, and `seen` has the fingerprints that the user gave. */
export function checkCommittedRound(
  file: EventFile,
  { word, beacon, ...bookmark }: Bookmark & { word: string; beacon: CommittedRound & { signature: string } },
  told: string,
  seen: readonly string[],
  list: Checklist,
): CommitmentReport {
  const { fingerprint, signature } = beacon;
  const commitment = withResult({ ...commitmentOfRound(file, bookmark, beacon), fingerprint }, signature, told);
  const { report } = checkCommitment(
    commitment,
    SWISS_ROUNDS,
    seen.includes(fingerprint) ? fingerprint : undefined,
    list,
  );
  if (report.word !== null)
    list.run({ name: "word", claim: "The file notes the beacon's word" }, () => {
      expectSame("The word", [word, "the file"], [report.word, "the beacon"]);
      return { detail: `It is ${word}.` };
    });
  return report;
}
