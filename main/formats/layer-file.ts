import { readSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { basename } from 'node:path';
import { InputError } from '../../native/input-error';
import { concatenate } from '../../native/parallel';
import { integersIn, kernels, scratch } from '../../native/simd/kernels';
import { CHANNELS, NM_PER_MM, type Points } from '../../native/voxels/points';
import { plural } from '../../native/wording';
import { readHead } from './folders';
import { guessPointMapping, HEAD_BYTES, headOf, NEWLINE, POINT_FIELDS, type PointLayout } from './layer-head';
import { decodeText } from './table';

const CHUNK_BYTES = 1 << 18;
const FARTHEST_MM = 2000;
const RETURN = 13;

/** Reads one file in chunks. A line that cannot be used is left out and named; a missing column is an error. */
export async function readLayerFile(
  path: string,
  layout: PointLayout | null,
): Promise<{ points: Points; notes: string[] }> {
  const name = basename(path);
  const head = await readHead(path, HEAD_BYTES);
  if (head.length === 0)
    return { points: { places: new Int32Array(), values: new Float32Array() }, notes: [`${name} is empty.`] };
  if (head.includes(0)) throw new InputError(`${name} is binary or UTF-16. Layer files must be plain text.`);
  if (!head.includes(NEWLINE) && head.subarray(0, -1).includes(RETURN))
    throw new InputError(
      `${name} ends its lines with a carriage return alone. Save it with Windows or Unix line ends.`,
    );
  const { table, headerLines } = headOf(name, head);
  const mapping = layout?.mapping ?? guessPointMapping(table);
  const missing = POINT_FIELDS.slice(0, layout ? 2 : 5).find((field) => !mapping[field.name]);
  if (missing)
    throw new InputError(
      `${name} has no column for ${missing.label.replace(/ \(.*/, '')}. Its columns are: ${table.headers.join(', ')}.`,
    );
  const used = POINT_FIELDS.flatMap((field, place) =>
    mapping[field.name] ? [{ place, column: mapping[field.name]?.column ?? 0 }] : [],
  );
  const [toNmX, toNmY] = ['x', 'y'].map(
    (axis) => NM_PER_MM * ({ mm: 1, µm: 0.001, counts: layout?.mmPerCount }[mapping[axis]?.unit ?? ''] ?? NaN),
  );
  if (Number.isNaN(toNmX + toNmY))
    throw new InputError(`${name} does not state the unit of its positions. Choose it in the app’s column mapper.`);

  const [fieldCount, width] = [Math.max(...used.map(({ column }) => column)) + 1, used.length];
  const file = await open(path);
  const { text, slots, out } = scratch({
    text: CHUNK_BYTES + 1,
    slots: 4 * fieldCount,
    out: 8 * width * (CHUNK_BYTES + 1),
  });
  integersIn(slots).fill(-1);
  used.forEach(({ column }, slot) => (integersIn(slots)[column] = slot));
  const numbers = new Float64Array(out.buffer, out.byteOffset, out.length / 8);
  const channels = Int32Array.from(used, ({ place }) => place - 2);
  const parts: Points[] = [];
  const bad = { count: 0, first: '' };
  const notes: string[] = [];
  try {
    let position = head[0] === 0xef ? 3 : 0;
    for (let line = 0; line < headerLines; line++) position = head.indexOf(NEWLINE, position) + 1 || head.length;
    for (let line = headerLines, isLast = false; !isLast;) {
      // Read synchronously, since another file would take over the kernels' memory during an await.
      const length = readSync(file.fd, text, 0, CHUNK_BYTES, position);
      isLast = length < CHUNK_BYTES;
      let whole = text.subarray(0, length).lastIndexOf(NEWLINE) + 1;
      if (!isLast && whole === 0) throw new InputError(`${name} has no line ends where they are expected.`);
      const tail = isLast ? decodeText(text.subarray(whole, length)).trim() : '';
      // A last line without its newline is whole only if it has every field.
      if (tail && tail.split(table.delimiter ?? '\t').filter(Boolean).length >= table.headers.filter(Boolean).length)
        text[(whole = length + 1) - 1] = NEWLINE;
      else if (tail) notes.push(`${name}: the last line is cut short, and was left out.`);
      const lines = kernels.scanLines(
        text.byteOffset,
        whole,
        (table.delimiter ?? '\t').charCodeAt(0),
        slots.byteOffset,
        fieldCount,
        width,
        out.byteOffset,
      );
      const [places, values] = [new Int32Array(2 * lines), new Float32Array(CHANNELS * lines)];
      let kept = 0;
      for (let row = 0, at = 0; row < lines; row++, at += width) {
        const x = numbers[at] * toNmX;
        const y = numbers[at + 1] * toNmY;
        let total = 0;
        for (let slot = 2; slot < width; slot++) total += values[CHANNELS * kept + channels[slot]] = numbers[at + slot];
        if (Math.abs(x) < FARTHEST_MM * NM_PER_MM && Math.abs(y) < FARTHEST_MM * NM_PER_MM && Math.abs(total) < 1e30) {
          places[2 * kept] = Math.round(x);
          places[2 * kept++ + 1] = Math.round(y);
        } else if (numbers[at] !== Infinity && bad.count++ === 0) {
          const slot = numbers.subarray(at, at + width).findIndex(Number.isNaN);
          bad.first = `line ${line + row + 1}, ${slot < 0 ? 'which has a value out of range' : `where “${table.headers[used[slot].column]}” is missing or no number`}`;
        }
      }
      parts.push({ places: places.subarray(0, 2 * kept), values: values.subarray(0, CHANNELS * kept) });
      line += lines;
      position += whole;
    }
  } finally {
    await file.close();
  }
  if (bad.count > 0) notes.push(`${name}: left out ${plural(bad.count, 'line')}, first ${bad.first}.`);
  return { points: joinPoints(parts), notes };
}

export function joinPoints(parts: Points[]): Points {
  return parts.length === 1
    ? parts[0]
    : {
        places: concatenate(
          Int32Array,
          parts.map(({ places }) => places),
        ),
        values: concatenate(
          Float32Array,
          parts.map(({ values }) => values),
        ),
      };
}
