// How likely each two entrants are to share a group, from simulated draws.
import { at, range } from "../../core/list.js";
import type { OnProgress } from "../../core/progress.js";
import { marginOf } from "../../one-off/rules/odds.js";
import { Stream } from "../../one-off/rules/stream.js";
import { isPossible } from "./census.js";
import { evenQuota, type GroupDraw, type GroupRules, quotaOf, quotasByEntrant } from "./model.js";
import { samplerOf, STEPS_TO_COUNT } from "./sampler.js";
import { inPotOrder, membersOf } from "./tables.js";

export interface Meeting {
  one: number;
  two: number;
  probability: number;
  /** With 95% confidence. */
  margin: number;
}

const DRAWS_BETWEEN_REPORTS = 20;

/** By `one * size + two`, where `one` comes first in the pots' order. */
function countMeetings(draw: GroupDraw, draws: number, onProgress?: OnProgress): Uint32Array {
  const [size, sampler, stream] = [draw.ids.length, samplerOf(draw), new Stream(0n)];
  const met = new Uint32Array(size * size);
  for (let done = 0; done < draws; done++) {
    if (done % DRAWS_BETWEEN_REPORTS === 0) onProgress?.({ stage: "Drawing", done, total: draws });
    for (const members of membersOf(draw, sampler.draw(stream)))
      members.forEach((one, place) => {
        for (let later = place + 1; later < members.length; later++) (met[one * size + at(members, later)] as number)++;
      });
  }
  onProgress?.({ stage: "Drawing", done: draws, total: draws });
  return met;
}

/** False only if it is proved that no assignment has the two together. */
function canMeetBy(draw: GroupDraw): { kindOf: string[]; canMeet: (one: number, two: number) => boolean } {
  const { ids, groups, pots, limits, fixed } = draw;
  const everybody = [range(ids.length), ...pots.map(([, members]) => members)];
  const quotas = [...everybody.map((members) => evenQuota(members, groups)), ...limits.map(quotaOf)];
  const [own, fixedIn, budget] = [quotasByEntrant(ids.length, quotas), new Map(fixed), { steps: 2 * STEPS_TO_COUNT }];
  // Groups in which nobody is fixed are all alike.
  const taken = new Set(fixedIn.values());
  const candidates = [
    ...range(groups)
      .filter((group) => !taken.has(group))
      .slice(0, 1),
    ...taken,
  ];
  return {
    kindOf: own.map((each, entrant) => `${each.join()} ${fixedIn.get(entrant) ?? ""}`),
    canMeet: (one, two) =>
      !at(own, one).some((quota) => at(quotas, quota).most < 2 && at(own, two).includes(quota)) &&
      candidates.some((group) => {
        if ([one, two].some((entrant) => (fixedIn.get(entrant) ?? group) !== group)) return false;
        const together: GroupRules["fixed"] = [...new Map([...fixed, [one, group], [two, group]])];
        return budget.steps < 0 || isPossible(ids.length, { ...draw, fixed: together }, budget) !== false;
      }),
  };
}

/** Each pair that can share a group, also if it never did in these draws. */
export function meetingsOf(draw: GroupDraw, draws: number, onProgress?: OnProgress): Meeting[] {
  const [met, order, { kindOf, canMeet }] = [countMeetings(draw, draws, onProgress), inPotOrder(draw), canMeetBy(draw)];
  const pairs = order.flatMap((one, place) =>
    order.slice(place + 1).map((two) => {
      const kinds = [kindOf[one], kindOf[two]].sort().join("+");
      return { one, two, kinds, probability: at(met, one * order.length + two) / draws };
    }),
  );
  // Entrants whom the rules cannot tell apart can meet the same others.
  const isMet = new Map(pairs.filter(({ probability }) => probability > 0).map(({ kinds }) => [kinds, true]));
  return pairs.flatMap(({ one, two, kinds, probability }) => {
    if (!isMet.has(kinds)) isMet.set(kinds, canMeet(one, two));
    return isMet.get(kinds) ? { one, two, probability, margin: marginOf(probability, draws) } : [];
  });
}
