import * as z from "zod/mini";
import { withCommas } from "../../core/counts.js";
import { InputError } from "../../core/errors.js";
import { jsonCodec } from "../../one-off/rules/codec.js";
import {
  checkEntrantCount,
  checkEntrants,
  countField,
  entrantFields,
  textField,
} from "../../one-off/rules/entrants.js";
import { plainConflict } from "./conflicts.js";
import {
  type GroupDraw,
  MAX_ENTRANTS,
  MAX_MEMBERSHIPS,
  MAX_POTS,
  MAX_VALUES,
  quotaOf,
  quotasByEntrant,
} from "./model.js";
import { samplerOf } from "./sampler.js";

export function checkSizes({ ids, groups, pots, limits }: GroupDraw): void {
  checkEntrantCount(ids.length, 1, MAX_ENTRANTS, "A draw of groups");
  if (groups < 1 || groups > ids.length)
    throw new InputError(
      `${withCommas(groups)} groups cannot be made of ${withCommas(ids.length)} entrants. Make fewer.`,
    );
  if (pots.length > MAX_POTS)
    throw new InputError(
      `There are ${withCommas(pots.length)} pots, and the limit is ${MAX_POTS}. Check their column.`,
    );
  if (limits.reduce((sum, limit) => sum + Math.max(limit[4].length, 1), 0) > MAX_MEMBERSHIPS)
    throw new InputError(`The entrants have over ${withCommas(MAX_MEMBERSHIPS)} values in all. Limit fewer columns.`);
  const isTooVaried =
    new Set(limits.map(([column]) => column)).size > MAX_VALUES ||
    quotasByEntrant(ids.length, limits.map(quotaOf)).some(({ length }) => length > MAX_VALUES);
  if (isTooVaried)
    throw new InputError(`At most ${MAX_VALUES} columns may have limits, and an entrant at most ${MAX_VALUES} values.`);
}

function checkDraw(draw: GroupDraw): void {
  const { ids, groups, pots, limits, fixed, counted } = draw;
  checkEntrants(draw);
  checkSizes(draw);
  const areEntrants = (list: readonly number[]): boolean =>
    new Set(list).size === list.length && list.every((entrant) => entrant < ids.length);
  const potted = pots.flatMap(([, members]) => members);
  const isSound =
    (pots.length === 0 || (areEntrants(potted) && potted.length === ids.length)) &&
    limits.every(([, value, least, most, members]) => /^[^|]+$/.test(value) && least <= most && areEntrants(members)) &&
    areEntrants(fixed.map(([entrant]) => entrant)) &&
    fixed.every(([, group]) => group < groups) &&
    (counted ?? 0) <= limits.length;
  if (!isSound) throw new InputError("The pots, the limits or the fixed entrants do not fit the list and the groups.");
  // Two rules under one name would read as one.
  const names = [...pots.map(([name]) => [name]), ...limits.map(([column, value]) => [column, value])];
  if (new Set(names.map((name) => JSON.stringify(name))).size < names.length)
    throw new InputError("Two pots, or two limits, have the same name. Give their columns different titles.");
  const conflict = plainConflict(draw);
  if (conflict !== undefined) throw new InputError(`The rules conflict: ${conflict}.`);
  samplerOf(draw);
}

const members = z.array(countField);

export const groupsCodec = jsonCodec<GroupDraw>(
  z.object({
    groups: countField,
    ...entrantFields,
    pots: z.array(z.tuple([textField, members])),
    limits: z.array(z.tuple([textField, textField, countField, countField, members])),
    fixed: z.array(z.tuple([countField, countField])),
    counted: z.nullable(countField),
  }),
  checkDraw,
);
