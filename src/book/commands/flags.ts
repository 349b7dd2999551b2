import type { Typed } from "../../command/flags.js";

export const bookFlags = {
  event: { value: "number", help: "An event in the RoundBook at --address, in place of a day" },
  title: { value: "text", help: "The draw's title. The same input is drawn anew only under another title" },
};

/** What the book's commands say, in a group that has them. */
export interface BookUser {
  group: string;
  /** What one book is for. */
  serves: string;
  /** The commands that set a book up. */
  deployWith: string;
  /** The command that comes after them. */
  next: string;
}

/** The group that sets a book up for plain formats. */
export const plainOnBook: BookUser = {
  group: "book",
  serves: "draws",
  deployWith: "`book deploy`",
  next: "`raffle`, `groups`, `bracket`, `pair` or your own format's command, with its file",
};

declare module "../../command/flags.js" {
  interface Args extends Typed<typeof bookFlags> {}
}
