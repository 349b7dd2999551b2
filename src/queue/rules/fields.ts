// The kinds of value in a ticket or a setting. Each one's error says what it must be.
import * as z from "zod/mini";
import { InputError } from "../../core/errors.js";

export function wholeNumber(least: number, most: number, description: string): z.ZodMiniNumberFormat {
  const error = `a whole number from ${least} to ${most}`;
  return z.int({ error }).check(z.gte(least, { error }), z.lte(most, { error }), z.describe(description));
}

export function decimal(least: number, most: number, description: string): z.ZodMiniNumber<number> {
  const error = `a number from ${least} to ${most}`;
  return z.number({ error }).check(z.gte(least, { error }), z.lte(most, { error }), z.describe(description));
}

export function label(most: number, description: string): z.ZodMiniString<string> {
  const error = `a string of 1 to ${most} characters`;
  return z.string({ error }).check(
    z.minLength(1, { error }),
    z.maxLength(most, { error }),
    z.refine((text) => !/\p{Cs}/u.test(text), { error: "valid Unicode" }),
    z.describe(description),
  );
}

/** The value with its fields in their one order, or an InputError that names the field. */
export function checked<Value>(schema: z.ZodMiniType<Value>, value: unknown, subject: string): Value {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  // A misspelt field is also a missing one, and its spelling is the cause.
  const issue = parsed.error.issues.find(({ code }) => code === "unrecognized_keys") ?? parsed.error.issues[0];
  const field = issue?.path.length ? `${subject}'s ${issue.path.join(".")}` : subject;
  if (issue?.code === "unrecognized_keys")
    throw new InputError(`${field} has no field ${JSON.stringify(issue.keys[0]?.slice(0, 64))}. Check its spelling.`);
  const isWorded = issue !== undefined && issue.message !== "Invalid input";
  throw new InputError(
    `${field} must be ${isWorded ? issue.message : issue?.code === "invalid_type" ? `of the type ${issue.expected}` : "as the docs describe it"}.`,
  );
}
