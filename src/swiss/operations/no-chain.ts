// A Swiss event whose words come from drand, with no chain. Each round is a commitment of its own.
import { checkCommitment, type CommitmentReport } from "../../commitment/checks/check.js";
import { fileOf } from "../../commitment/commit.js";
import { withResult } from "../../commitment/finish.js";
import type { CommitmentEvidence } from "../../commitment/schema.js";
import { type Checklist, expectSame, type Finding, Mismatch } from "../../core/checks.js";
import { at } from "../../core/list.js";
import type { ReportNotice } from "../../core/report.js";
import { noticesOfPairing, noticesOfRecord } from "../checks/notices.js";
import type { CommittedRound, EventFile } from "../files/event-file.js";
import { type Bookmark, rewound, rewoundWithRound } from "../rules/rewind.js";
import { roundFormat, SWISS_ROUNDS } from "../rules/round-format.js";
import { breachOfFirstRecord, breachOfSuccession } from "../rules/succession.js";
import type { Tournament } from "../rules/tournament.js";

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
    { seen: seen.find((each) => each === fingerprint) },
    list,
  );
  if (report.word !== null)
    list.run({ name: "word", claim: "The file notes the beacon's word" }, () => {
      expectSame("The word", [word, "the file"], [report.word, "the beacon"]);
      return { detail: `It is ${word}.` };
    });
  return report;
}

/** Each pairing's input, and last the event as it is now. */
function recordsOf({ tournament, pairings }: EventFile): Tournament[] {
  return [...pairings.map((pairing) => rewound(tournament, pairing)), tournament];
}

/** A fingerprint binds one round's input. That each input follows from the last is what keeps a result from being hidden for a round. */
export function checkSuccession(file: EventFile): Finding {
  const records = recordsOf(file);
  for (const [index, record] of records.entries()) {
    const last = file.pairings[index - 1];
    const [before, paired] = last ? rewoundWithRound(file.tournament, last) : [];
    const breach =
      before && paired
        ? breachOfSuccession({ ...before, rounds: [...before.rounds, paired] }, record)
        : breachOfFirstRecord(record);
    const what = record === file.tournament ? "The file" : `The input of round ${record.rounds.length + 1}`;
    if (breach !== undefined) throw new Mismatch(`${what} contradicts the event before it: ${breach}.`);
  }
  return { detail: "Every input agrees with the pairings, ratings and results before it, but for the amendments." };
}

export function noticesOfEvent(file: EventFile): ReportNotice[] {
  return recordsOf(file)
    .flatMap((record, index, records) => [
      ...noticesOfRecord(records[index - 1], record, "given to drawproof"),
      ...(index < file.pairings.length ? noticesOfPairing(record, at(file.pairings, index)) : []),
    ])
    .map(({ when, kind, detail }) => ({ when, kind, detail }));
}
