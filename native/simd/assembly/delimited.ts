const NEWLINE = 10, SPACE = 32;
/** Every power of ten that a double holds exactly. */
const POWERS = memory.data<f64>([1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18]);

/** The number in [at, end), with a decimal point or comma. NaN for anything else. */
// @inline
function parseNumber(at: usize, end: usize): f64 {
  while (at < end && (<i32>load<u8>(at) == SPACE || load<u8>(at) == 34)) at++;
  while (end > at && (<i32>load<u8>(end - 1) <= SPACE || load<u8>(end - 1) == 34)) end--;
  const isNegative = load<u8>(at) == 45;
  if (isNegative || load<u8>(at) == 43) at++;
  let digits: i64 = 0;
  let count = 0, decimals = -1;
  for (; at < end; at++) {
    const digit = <u32>load<u8>(at) - 48;
    if (digit < 10 && count < 18) {
      digits = 10 * digits + digit;
      count++;
    } else if ((digit | 2) == <u32>-2 && decimals < 0) decimals = count;
    else if (digit >= 10 || decimals < 0) break;
  }
  let value = <f64>digits / load<f64>(POWERS + <usize>(8 * (decimals < 0 ? 0 : count - decimals)));
  if (at < end) value = (load<u8>(at) | 32) == 101 ? value * powerOfTen(at + 1, end) : NaN;
  return count == 0 ? NaN : isNegative ? -value : value;
}

function powerOfTen(at: usize, end: usize): f64 {
  const factor: f64 = load<u8>(at) == 45 ? 0.1 : 10;
  if (load<u8>(at) == 45 || load<u8>(at) == 43) at++;
  if (at >= end || end - at > 3) return NaN;
  let exponent = 0;
  for (; at < end; at++) {
    if (<u32>load<u8>(at) - 48 > 9) return NaN;
    exponent = 10 * exponent + load<u8>(at) - 48;
  }
  let power: f64 = 1;
  while (exponent-- > 0) power *= factor;
  return power;
}

/**
 * Reads the wanted fields of each line as `slotCount` doubles, with NaN for one that is missing or no number. The text
 * ends in a newline. `slots` gives each of the first `fieldCount` fields its place, or -1. A blank line gives a row of
 * infinities. With a space as the delimiter, several count as one. Returns the count of lines.
 */
export function scanLines(text: usize, length: usize, delimiter: i32, slots: usize, fieldCount: i32, slotCount: i32, out: usize): i32 {
  const ends = i8x16.splat(<i8>NEWLINE), separators = i8x16.splat(<i8>delimiter);
  let row = out;
  let field = 0, filled = 0;
  let start = text, lineStart = text;
  for (let block = text; block < text + length; block += 64) {
    let marks: u64 = 0;
    for (let part: usize = 0; part < 64; part += 16) {
      const bytes = v128.load(block + part);
      marks |= <u64>i8x16.bitmask(v128.or(i8x16.eq(bytes, ends), i8x16.eq(bytes, separators))) << <u64>part;
    }
    for (; marks != 0; marks &= marks - 1) {
      const at = block + <usize>ctz(marks);
      if (at >= text + length) break;
      if (delimiter != SPACE || at > start) {
        const slot = field < fieldCount ? load<i32>(slots + <usize>(4 * field)) : -1;
        if (slot >= 0) {
          store<f64>(row + <usize>(8 * slot), parseNumber(start, at));
          filled |= 1 << slot;
        }
        field++;
      }
      start = at + 1;
      if (load<u8>(at) != NEWLINE) continue;
      while (lineStart < at && (<i32>load<u8>(lineStart) <= SPACE || <i32>load<u8>(lineStart) == delimiter)) lineStart++;
      if (lineStart == at || filled != (1 << slotCount) - 1) {
        for (let slot = 0; slot < slotCount; slot++) {
          if (lineStart == at || !(filled & (1 << slot))) store<f64>(row + <usize>(8 * slot), lineStart == at ? Infinity : NaN);
        }
      }
      row += <usize>(8 * slotCount);
      field = 0;
      filled = 0;
      lineStart = start;
    }
  }
  return <i32>((row - out) / <usize>(8 * slotCount));
}
