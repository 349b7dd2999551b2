// Version 2 of the Swiss rules: sides in the pairing, byes, mending, and what an organiser sets by hand.
import {
  CURRENT_SWISS_TERMS,
  isSetByOrganiser,
  pairSwiss,
  type Tournament,
  withApart,
  withByes,
  withMended,
  withPairSet,
  withPlannedRounds,
  withRound,
  withRoundTakenBack,
} from "drawproof";

const players = ["Ada", "Ben", "Cy", "Di", "Ed"].map((id) => ({
  id,
  name: "",
  rating: 1500,
  canHost: true,
  withdrawn: false,
}));
let event: Tournament = { terms: CURRENT_SWISS_TERMS, players, rounds: [], amendments: [] };

// A player is their index.
event = withPlannedRounds(withMended(event, 2, { id: "Cyd", rating: 1600 }), 3);
event = withApart(event, [0, 1], 2, "sisters");
event = withByes(event, [{ player: 4, round: 1, grant: "half" }]);
event = withRound(event, pairSwiss(event, 42n));
console.log(event.rounds[0]?.matches.length, isSetByOrganiser(event, 1)); // → 2 false

event = withRoundTakenBack(event, "a wrong list");
event = withPairSet(withRound(event, pairSwiss(event, 43n)), 0, 2, "they share a car");
console.log(isSetByOrganiser(event, 1)); // → true
