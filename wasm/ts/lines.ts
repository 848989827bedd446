// A bandit's changes as lines of DSJSON. The native crate writes the same in core/src/live/record.rs, which would
// add to every download, where this comes only with a log.

// The tags of a tape. Importing them would split `tape.ts` off into a download of its own.
const [FALSE, TRUE, NUMBER, TEXT, OBJECT, ARRAY, END] = [1, 2, 3, 4, 5, 6, 7];

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** The line for a change in the format of core/src/live/stored.rs. Only a settled decision has a cost. */
export function lineOf(change: Uint8Array): string {
  const view = new DataView(change.buffer, change.byteOffset, change.length);
  let at = 0;
  const skip = (bytes: number) => {
    at += bytes;
    return at - bytes;
  };
  const count = () => view.getUint32(skip(4), true);
  // The fewest digits that read back as the same 32 bits.
  const float = () => {
    const exact = view.getFloat32(skip(4), true);
    return [6, 7, 8].map((digits) => Number(exact.toPrecision(digits))).find((x) => Math.fround(x) === exact) ?? exact;
  };
  const hasMore = () => change[at] !== END || !skip(1);

  /** Vowpal Wabbit takes no string or boolean in an array of features, so an item is respelled. */
  function value(isItem = false): unknown {
    const tag = change[skip(1)];
    if (tag === NUMBER) return view.getFloat64(skip(8), true);
    if (tag === TRUE || tag === FALSE) return isItem ? Number(tag === TRUE) : tag === TRUE;
    if (tag === TEXT) {
      const text = decoder.decode(change.subarray(skip(count()), at));
      if (!isItem) return text;
      return text ? { _text: text.replace(/[ \t|:]/g, "_") } : { "": 1 };
    }
    if (tag !== OBJECT && tag !== ARRAY) return null;
    const items: unknown[] = [];
    while (hasMore()) items.push(tag === ARRAY ? value(true) : [value(), value()]);
    return tag === ARRAY ? items : Object.fromEntries(items as [string, unknown][]);
  }

  const [stamp, nonce] = [view.getBigUint64(skip(8), true), view.getBigUint64(skip(8), true)];
  const isSettled = change[skip(1)] !== 0;
  const ranking = Array.from({ length: count() }, () => [count(), float()] as const);
  skip(4);
  const c = { ...(value() as object), _multi: value() };
  const [index, probability] = ranking[0] as [number, number];
  return JSON.stringify({
    _label_cost: isSettled ? -float() : undefined,
    _label_probability: probability,
    _label_Action: index + 1,
    _labelIndex: index,
    EventId: ((stamp << 64n) | nonce).toString(16).padStart(32, "0"),
    Timestamp: new Date(Number(stamp >> 20n)),
    a: ranking.map(([action]) => action + 1),
    c,
    p: ranking.map(([, share]) => share),
  });
}
