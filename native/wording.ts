// Numbers as people read them, the same in the window, on the command line and in reports.

/** `digits` significant digits, without dropping any before the decimal point. A dash for a missing value. */
export function figure(value: number | null | undefined, digits = 3): string {
  if (value === null || value === undefined || !Number.isFinite(value)) return '–';
  if (value === 0) return '0';
  const magnitude = Math.floor(Math.log10(Math.abs(value)));
  if (magnitude < -5) return value.toExponential(digits - 1);
  const text = value.toFixed(Math.max(0, digits - 1 - magnitude));
  return magnitude >= 3 ? text.replace(/\B(?=(\d{3})+(\.|$))(?<!\.\d*)/g, ',') : text;
}

/** A pixel's size, with the digits that were typed or calibrated and no zeros after them. */
export function pixelSize(umPerPx: number): string {
  return `${Number(umPerPx.toPrecision(6))} µm/px`;
}

export function count(value: number): string {
  return figure(Math.round(value), 1);
}

export function plural(amount: number, noun: string, nouns = `${noun}s`): string {
  return `${count(amount)} ${amount === 1 ? noun : nouns}`;
}

/** A value that is already in percent. */
export function percent(value: number | null | undefined): string {
  if (value === null || value === undefined || !Number.isFinite(value)) return '–';
  return `${value > 0 && value < 0.01 ? figure(value, 2) : value.toFixed(value < 1 && value !== 0 ? 3 : 2)}%`;
}

/** A share from 0 to 1, in percent. */
export function share(value: number | null | undefined, decimals = 1): string {
  return value === null || value === undefined || Number.isNaN(value) ? '–' : `${(100 * value).toFixed(decimals)}%`;
}

/** A typed number with a decimal point or comma. NaN for anything else, and for 1,000, which could be either. */
export function typedNumber(text: string): number {
  const trimmed = text.trim();
  const isClear =
    /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i.test(trimmed) && !/^[-+]?[1-9]\d{0,2},\d{3}$/.test(trimmed);
  return isClear ? Number(trimmed.replace(',', '.')) : NaN;
}

/** An ISO time as `2027-01-31 14:05`, in the reader's time zone. */
export function dateTime(iso: string): string {
  const time = new Date(iso);
  return new Date(time.getTime() - 60_000 * time.getTimezoneOffset()).toISOString().slice(0, 16).replace('T', ' ');
}
