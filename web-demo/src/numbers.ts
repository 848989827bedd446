// How numbers are written.

const format = (options: Intl.NumberFormatOptions) => new Intl.NumberFormat("en", options).format;

export const whole = format({ maximumFractionDigits: 0 });
export const compact = format({ notation: "compact", maximumSignificantDigits: 3 });
export const digits = format({ minimumSignificantDigits: 3, maximumSignificantDigits: 3 });
export const signed = format({ signDisplay: "exceptZero", maximumSignificantDigits: 2 });
/** A change of a rate, in percentage points. */
export const points = (change: number) => `${change < 0 ? "−" : "+"}${Math.abs(100 * change).toFixed(1)}`;
export const size = (bytes: number) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} KB` : `${whole(bytes / 1e6)} MB`);
export const percent = format({ style: "percent" });
