import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../native/input-error';
import { scratchDir } from '../testing';
import { readLayerFile } from './layer-file';

const OLDER =
  'Start time / us\tDuration / us\tx position / mm\ty position / mm\tLaserVIEW\tMeltVIEW Plasma\tMeltVIEW Melt Pool';
function reader() {
  const path = join(scratchDir(), 'layer 1.txt');
  return async (text, layout = null) => {
    writeFileSync(path, text);
    const { points, notes } = await readLayerFile(path, layout);
    return { places: [...points.places], values: [...points.values], notes };
  };
}

test('numbers read as JavaScript reads them, with any line end, mark and separator', async () => {
  const read = reader();
  const row = fc.tuple(
    fc.integer({ min: -2e8, max: 2e8 }),
    fc.integer({ min: -2e8, max: 2e8 }),
    fc.double({ min: -1e6, max: 1e6, noNaN: true }),
  );
  const dialect = fc.constantFrom(['\t', '.'], ['\t', ','], [';', ','], [',', '.']);
  await fc.assert(
    fc.asyncProperty(
      fc.array(row, { minLength: 1 }),
      dialect,
      fc.constantFrom('\n', '\r\n', '\t\n', '\n\n'),
      fc.constantFrom('', '\ufeff', 'Build 7\n'),
      async (rows, [separator, mark], end, start) => {
        const lines = rows.map(([x, y, value]) =>
          [0, 70, (x / 1e6).toFixed(6), (y / 1e6).toFixed(6), value, 2, 3]
            .map((cell) => String(cell).replace('.', mark))
            .join('\t'),
        );
        const found = await read(start + ([OLDER, ...lines].join(end) + end).replaceAll('\t', separator));
        expect(found.places).toEqual(rows.flatMap(([x, y]) => [x, y]));
        rows.forEach(([, , value], i) =>
          expect(Math.abs(found.values[4 * i] - value)).toBeLessThanOrEqual(2e-7 * Math.abs(value) + 1e-12),
        );
        expect(found.notes).toEqual([]);
      },
    ),
    { seed: 1, numRuns: 150 },
  );
});

test('quoted cells and a row of units change nothing', async () => {
  const read = reader();
  const row = '0\t70\t1.5\t2\t3\t4\t5';
  const plain = await read(`${OLDER}\n${row}\n`);
  expect(await read(`${OLDER}\n${row}\n`.replace(/[^\t\n]+/g, '"$&"'))).toEqual(plain);
  expect(await read(`${OLDER}\nus\tus\t[mm]\t[mm]\t-\t-\t-\n${row}\n`)).toEqual(plain);
  await expect(read(`${OLDER}\r${row}\r`)).rejects.toThrow('carriage return');
});

test('any bytes give points, notes or a message', async () => {
  const read = reader();
  await fc.assert(
    fc.asyncProperty(
      fc.string({ unit: fc.constantFrom(...'0123456789.,-e\t\t\t\n "x'), maxLength: 300, size: 'max' }),
      async (body) => {
        const found = await read(`${OLDER}\n${body}`).catch((error) => void expect(error).toBeInstanceOf(InputError));
        if (found?.places) expect([...found.places, ...found.values].every(Number.isFinite)).toBe(true);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test('text in a number, a short line, a cut last line and a missing column are named', async () => {
  const read = reader();
  const good = '0\t70\t1\t2\t3\t4\t5\n';
  const long = await read(`${OLDER}\n${good.repeat(30_000)}0\t70\t1\t2\t3\t4x\t5\n0\t70\t1\n${good}0\t70\t1\t2`);
  expect(long.places).toHaveLength(2 * 30_001);
  expect(long.notes).toEqual([
    expect.stringContaining('last line is cut short'),
    expect.stringMatching(/2 lines, first line 30002, where “MeltVIEW Plasma”/),
  ]);
  await expect(read(`${OLDER.replace('LaserVIEW', 'Other')}\n${good}`)).rejects.toThrow('no column for LaserVIEW');
});

test('a file without a header is read through a mapping', async () => {
  const mapping = {
    x: { column: 0, unit: 'counts' },
    y: { column: 1, unit: 'counts' },
    meltPool: { column: 3, unit: null },
  };
  expect(await reader()('100  -200 7 8\n 300 400 9 10\n', { mapping, mmPerCount: 0.01 })).toMatchObject({
    places: [1e6, -2e6, 3e6, 4e6],
    values: [0, 0, 8, 0, 0, 0, 10, 0],
  });
});
