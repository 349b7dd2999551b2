// What a cheat would leave behind. Each also has innocent causes, so none changes the verdict.
import { formatTime } from "../../core/time.js";
import { FAILED_CALLBACK, lateAfterBlocks } from "../../randomness/checks.js";
import type { DrawState, Origin, Outline, Settings } from "./schema.js";

/** Something in a day's history that a cheat would leave behind. */
export interface Warning {
  kind:
    | "unanswered"
    | "failed callback"
    | "unfinished"
    | "late"
    | "timed out"
    | "early lock"
    | "extra day"
    | "changed settings"
    | "late owners"
    | "classic apart"
    | "shared tag";
  day: bigint;
  /** Null if it concerns the whole day. */
  venue: number | null;
  detail: string;
}

type Sign = [Warning["kind"], string];

/** Only a day that was read in full has its owners. */
type Day = Outline & Pick<DrawState, "apart">;

function signOfOwners({ apart, reopenedIn }: Day): Sign | undefined {
  if (!apart || reopenedIn === 0 || apart.frozenIn < reopenedIn) return undefined;
  return [
    "late owners",
    `The Stadium reopened in block ${reopenedIn}, and owners were still frozen in block ${apart.frozenIn}. So they may not be those of the lock.`,
  ];
}

function signOfDraw(
  { size, requestedIn, answeredIn, completedIn, reopenedIn, pending }: Outline,
  lateAfter: number,
): Sign | undefined {
  if (size < 2) return undefined;
  if (requestedIn !== 0 && answeredIn === 0) {
    if (pending === false) return ["failed callback", FAILED_CALLBACK];
    return ["unanswered", `The word was requested in block ${requestedIn}, and has not come.`];
  }
  if (reopenedIn !== 0 && completedIn === 0) {
    if (requestedIn === 0) return ["unanswered", "The Stadium reopened, and the word was never requested."];
    return ["unfinished", `The word came in block ${answeredIn}, and the Stadium reopened without the draw.`];
  }
  if (reopenedIn !== 0 && completedIn > reopenedIn) {
    const what = answeredIn > reopenedIn ? "The word came" : "The draw was completed";
    return ["late", `${what} only after the Stadium had reopened, in block ${reopenedIn}.`];
  }
  const wait = answeredIn - requestedIn;
  return wait > lateAfter ? ["late", `The word came ${wait} blocks after its request.`] : undefined;
}

/** In words. Empty if there is none. */
export function differences<Name extends keyof Settings>(
  names: readonly Name[],
  before: Pick<Settings, Name>,
  after: Pick<Settings, Name>,
): string {
  return names
    .filter((name) => before[name] !== after[name])
    .map((name) => `${name} from ${String(before[name] ?? "none")} to ${String(after[name] ?? "none")}`)
    .join(", ");
}

function describeChange(from: number, to: number, settings: readonly Settings[]): string {
  const [before, after] = [from, to].map((wanted) => settings.find(({ version }) => version === wanted));
  const change = `The settings went from version ${from} to ${to}`;
  if (before === undefined || after === undefined) return `${change}.`;
  const names = (Object.keys(after) as (keyof Settings)[]).filter((name) => name !== "version");
  return `${change}: ${differences(names, before, after) || "no difference"}.`;
}

function* signsOfDay(outline: Outline, before: Partial<Outline>, settings: readonly Settings[]): Generator<Sign> {
  const { dueAt, lockedAt, timedOut, settingsVersion } = outline;
  if (lockedAt < dueAt)
    yield ["early lock", `The operator locked it at ${formatTime(lockedAt)}; it was due at ${formatTime(dueAt)}.`];
  if (dueAt === before.dueAt)
    yield ["extra day", "It has the due time of the day before. Both draws bind, so neither replaces the other."];
  if (timedOut) yield ["timed out", "The Stadium reopened after the time-out, when it waits for no draw or battle."];
  if (settingsVersion !== (before.settingsVersion ?? settingsVersion))
    yield ["changed settings", describeChange(before.settingsVersion ?? 0, settingsVersion, settings)];
}

/** `histories` has each venue's days in order. They are the same days in every venue. */
export function findWarnings(
  histories: ReadonlyMap<number, readonly Day[]>,
  settings: readonly Settings[],
  origin: Origin,
): Warning[] {
  const [days = []] = histories.values();
  return days.flatMap((outline, index) => {
    const day = BigInt(outline.day);
    const before = days[index - 1] ?? (outline.day === origin.firstDay ? { settingsVersion: 1 } : {});
    const ofDay = [...signsOfDay(outline, before, settings)].map(([kind, detail]) => ({
      kind,
      day,
      venue: null,
      detail,
    }));
    const ofDraws = [...histories].flatMap(([venue, outlines]) => {
      const signs = outlines[index]
        ? [signOfOwners(outlines[index]), signOfDraw(outlines[index], lateAfterBlocks(origin))]
        : [];
      return signs.flatMap((sign) => (sign ? { kind: sign[0], day, venue, detail: sign[1] } : []));
    });
    return [...ofDay, ...ofDraws];
  });
}
