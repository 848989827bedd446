// The engine advises flags. A visitor has a form, so its messages are put in the form's words.

const CONTROLS: [flags: RegExp, words: string][] = [
  [/say so with --complete_log/, "tick “Every decision is in the log”"],
  [/add --decimal point or --decimal comma/, "choose the “Decimal mark”"],
  [/see --decimal/, "check the “Decimal mark”"],
  [/see --categorical, .*/, "make the column a “Category”, leave it out, or check the “Decimal mark”"],
  [/add --day_first or --month_first/, "choose the “Order of dates”"],
  [/name (its|the first) column in --categorical/, "make $1 column a “Category”"],
  [/leave out --skip_malformed/, "untick “Skip lines that cannot be read”"],
  [/if there is none, add --csv_no_file_header.*/, "give the “Header's line”, or add a header to the file"],
  [/--auto can learn without, but every other learner and any evaluation/, "an evaluation"],
  [/,? as `leveret join` does/, ""],
];

/** Advice that names another format or learner. The page finds those by itself, so it is dropped. */
const OTHER_FLAGS = /; [^;`]* --[a-z_]+[^;`]*$/;

export function inFormsWords(message: string): string {
  return CONTROLS.reduce((text, [flags, words]) => text.replace(flags, words), message).replace(OTHER_FLAGS, "");
}
