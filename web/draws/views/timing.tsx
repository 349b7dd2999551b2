// A fingerprint proves something only to those who saw it before the beacon.
import type { JSX } from "preact";
import { timeOfRound } from "../../../src/randomness/drand/rules/networks.js";
import { Caution } from "../../parts/caution.js";
import { Icon } from "../../parts/icon.js";
import { localTime } from "../times.js";
import type { Watch } from "../watch.js";

export function OpenedInTime({ watch: { openedAt } }: { watch: Watch }): JSX.Element {
  return (
    <p class="timing in-time">
      <Icon kind="good" />
      <span>
        You opened this before its time: at {localTime(openedAt)}, by this device's clock. See that the others have the
        same fingerprint.
      </span>
    </p>
  );
}

export function OpenedLate({ time, watch: { openedAt, round } }: { time: string; watch: Watch }): JSX.Element {
  return (
    <div class="notice timing">
      <Caution title="You opened this after its time">
        <p>
          {openedAt < timeOfRound(round) &&
            "This device's clock says otherwise, but the beacon shows that it is slow. "}
          Anybody can make a draw for a time that has passed, with any result. Check that its link or its fingerprint
          was posted before <strong>{time}</strong>, and not edited since.
        </p>
      </Caution>
    </div>
  );
}
