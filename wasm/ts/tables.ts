import type { Column } from "./columns.js";
import type { Options } from "./options.js";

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
  /** What parts the cells. By default the header shows it. */
  separator?: string | undefined;
  /** The decimal mark. By default the first rows show it, and a number that they leave in doubt is an error. */
  decimal?: "." | "," | undefined;
}

/** How to read columns. A role takes the name of a column, or a column of its own. */
export interface ColumnOptions extends TableOptions<string | Column> {
  /** A value that stands for none, as NaN always does. */
  missing?: number | undefined;
}

/** The options that take one column each. */
export const ROLES = ["label", "weight", "group", "action", "reward", "probability"];

/** Hands a table's options to an instance, a list an item at a time. */
export function setEach(target: { set(name: string, text: string): void }, options: object): void {
  for (const [name, value] of Object.entries(options)) {
    for (const item of [value ?? []].flat()) target.set(name, String(item));
  }
}
