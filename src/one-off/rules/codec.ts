import type * as z from "zod/mini";
import { InputError } from "../../core/errors.js";
import type { Codec } from "../../core/format.js";
import { jsonIfAny } from "../../core/json.js";

/**
 * An input as JSON with no spaces, and with its fields in the schema's order. What lies deeper is in arrays, which
 * have an order of their own. `check` refuses what has the right shape, and cannot be drawn.
 */
export function jsonCodec<Input extends object>(
  schema: z.ZodMiniType<Input> & { shape: Record<keyof Input, unknown> },
  check: (input: Input) => void,
): Codec<Input> {
  const fields = Object.keys(schema.shape) as (keyof Input)[];
  return {
    encode: (input) => JSON.stringify(Object.fromEntries(fields.map((field) => [field, input[field]]))),
    decode(text) {
      const value = jsonIfAny(text);
      if (value === undefined) throw new InputError("The input is not JSON.");
      const { success, data, error } = schema.safeParse(value);
      if (!success) throw new InputError(`The input is not valid at "${error.issues[0]?.path.join(".") ?? ""}".`);
      check(data);
      return data;
    },
  };
}
