import type { Options } from "./options.js";
import type { NamedValue } from "./settings.js";

/** How to read any source. */
export interface ReadOptions {
  /** Flags for input and hashing, such as `--hash_seed`, `--dsjson` or `--skip_malformed`. */
  settings?: string | Options | undefined;
}

/**
 * Which columns of a table are not plain features. Names match in any letter case.
 *
 * @typeParam C - What names a column.
 */
export interface TableOptions<C = string> extends ReadOptions {
  /** The value or class to learn. By default, the column called `label`. */
  label?: C | undefined;
  /** The importance weight. */
  weight?: C | undefined;
  /** Consecutive rows that agree in it are ranked together, as one decision's actions. */
  group?: C | undefined;
  /** In a bandit log, the action that was taken. */
  action?: C | undefined;
  /** In a bandit log, what came of the action. Higher is better. */
  reward?: C | undefined;
  /** In a bandit log, how likely the action was. */
  probability?: C | undefined;
  /** Columns whose cells are categories even where they are numbers. */
  categorical?: readonly string[] | undefined;
  /** Columns to leave out. */
  ignore?: readonly string[] | undefined;
  /** The words that the label or action column has for 1, 2 and so on. */
  choices?: readonly string[] | undefined;
  /** The number of the first action. The default is 1. */
  firstAction?: 0 | 1 | undefined;
}

/** How to read CSV or TSV. */
export interface CsvOptions extends TableOptions {
  /** What separates the cells. By default the header shows it. */
  separator?: string | undefined;
  /** The decimal mark. By default the first rows show it, and a number that they leave in doubt is an error. */
  decimal?: "." | "," | undefined;
}

/** Copies a table's options into the form that the engine takes, in which a list comes an item at a time. */
export function readTableOptions(options: object): NamedValue[] {
  return Object.entries(options).flatMap(([name, value]) =>
    [value ?? []].flat().map((item) => ({ name, value: String(item) })),
  );
}
