import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import readSheets from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { InputError } from '../../native/input-error';
import { range } from '../../native/statistics/summary';
import { scratchDir } from '../testing';
import { guessPoreMapping, readPores } from './pore-table';
import { parseText, readTable } from './table';
import { writeCsv } from './table-export';
import { numberColumn } from './table-numbers';
import { writeWorkbook } from './workbook';

const column = (text, index = 1) => [...numberColumn(parseText('t.csv', text), index)];

test('any separator, decimal mark, line end, title and empty row give the same numbers', () => {
  const numbers = fc.array(
    fc.integer({ min: -1e8, max: 1e8 }).map((n) => n / 1e4),
    { minLength: 1, maxLength: 20 },
  );
  const dialect = fc.constantFrom([',', '.'], [';', ','], [';', '.'], ['\t', ','], ['\t', '.'], ['|', '.']);
  const title = fc.constantFrom([], ['Results of build 7'], ['Exported 2024-03-01', '']);
  fc.assert(
    fc.property(
      numbers,
      dialect,
      fc.constantFrom('\n', '\r\n', '\r'),
      title,
      fc.boolean(),
      (values, [separator, mark], end, titles, gaps) => {
        const rows = values.flatMap((value, i) => [
          [`p${i}`, value.toFixed(4).replace('.', mark), i].join(separator),
          ...(gaps ? [separator + separator] : []),
        ]);
        expect(
          column(
            [...titles, ['name', 'value', 'n'].join(separator), ...rows, ['Total', '', '9'].join(separator)].join(end),
          ),
        ).toEqual(values);
      },
    ),
    { seed: 1 },
  );
});

test('any text gives a table or a message', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'ab1.,;"\t\n #-') }), (text) => {
      try {
        const table = parseText('t.csv', text);
        expect(numberColumn(table, 0)).toHaveLength(table.rows.length);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('thousands are read where the file shows its decimal mark, and refused where it does not', () => {
  expect(column('a;b\nx;1.234\ny;2,5')).toEqual([1234, 2.5]);
  expect(column('a,b\nx,"1,234"\ny,2.5')).toEqual([1234, 2.5]);
  expect(() => column('a;b\nx;1,234')).toThrow(/row 2, column “b”.*decimal or thousands/);
});

test('a row is kept when it starts with a spreadsheet error or a name like #A1, and a comment is not', () => {
  expect([...column('a,b\n#DIV/0!,1\n#A1,2\n# taken out,9\n#note,see above\n####,3')]).toEqual([1, 2, 3]);
});

test('specimens called Min or Std are kept, and statistics under the rows are not', () => {
  expect([...column('a,b\nMin,1\nStd,2\nHot,3\nMean,2\nMax,3')]).toEqual([1, 2, 3]);
  expect([...column('a,b\nMean,1.5\n1,1\n2,2')]).toEqual([1, 2]);
});

test('a last row called Min, Max or Std is a specimen unless it holds that statistic of the rows above', () => {
  const above = 'name;power;speed\nA;200;0,8\nB;250;1,2\nC;300;1,0\nD;330;0,9\n';
  expect(column(`${above}Min;100;0,5\nStd;270;1,0\nMax;400;1,2`)).toEqual([200, 250, 300, 330, 100, 270, 400]);
  const statistics = 'Min;200;0,8\nMax;330;1,2\nMean;270;0,98\nMedian;275;0,95\nStd;57,2;0,17\nStdDev;49;';
  expect(column(above + statistics)).toEqual([200, 250, 300, 330]);
});

test('a number in a cell is the double nearest to its digits', () => {
  const written = fc
    .tuple(fc.double({ min: -1e9, max: 1e9, noNaN: true }), fc.nat(12))
    .map(([n, places]) => n.toFixed(places));
  fc.assert(
    fc.property(written, (text) => void expect(column(`a,b\n1,${text}`)).toEqual([Number(text)])),
    { seed: 1, numRuns: 500 },
  );
});

test('a row of means above named pores is no pore', () => {
  const table = parseText('t.csv', 'Name,Volume [mm3]\nMean,1.5\nPore 1,1\nPore 2,2');
  expect([...readPores(table, guessPoreMapping(table), {}).pores.volumeMm3]).toEqual([1, 2]);
});

test('a bad cell is named by its row and column', () => {
  expect(() => column('Title\n\na,b\nx,1\ny,n/a\nz,1O')).toThrow('t.csv, row 6, column “b”: “1O” is not a number.');
});

test.each([
  ['UTF-8', (text) => Buffer.from(text)],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['Windows-1252', (text) => Buffer.from(text, 'latin1')],
])('%s is read', async (_, encode) => {
  const path = join(scratchDir(), 't.csv');
  writeFileSync(path, encode('Größe [µm];Volume [mm³]\n1,5;2\n'));
  expect((await readTable(path)).headers).toEqual(['Größe [µm]', 'Volume [mm³]']);
});

test('names stay text in exports', async () => {
  const dir = scratchDir();
  const sheet = {
    name: 'Sheet',
    headers: ['name', 'value'],
    rows: [
      ['=1+1', -0.5],
      ['试样 "a", <b>', 2],
    ],
  };
  await writeCsv(join(dir, 't.csv'), sheet);
  await writeWorkbook(join(dir, 't.xlsx'), [sheet]);
  expect((await readTable(join(dir, 't.csv'))).rows).toEqual([
    ["'=1+1", '-0.5'],
    ['试样 "a", <b>', '2'],
  ]);
  expect((await readTable(join(dir, 't.xlsx'))).rows).toEqual(sheet.rows);
});

test('a workbook goes on in another sheet when one is full, and keeps every kind of cell', async () => {
  const path = join(scratchDir(), 't.xlsx');
  const headers = range(30).map((column) => `h${column}`);
  const rows = range(6).map((row) => headers.map((_, column) => [row / 8, ' <&> ', true, null, 1e-9][column % 5]));
  await writeWorkbook(
    path,
    [
      { name: 'Wide', headers, rows },
      { name: 'None', headers: ['a'], rows: [] },
    ],
    4,
  );
  expect(await readSheets(path, { trim: false })).toEqual([
    { sheet: 'Wide', data: [headers, ...rows.slice(0, 3)] },
    { sheet: 'Wide 2', data: [headers, ...rows.slice(3)] },
    { sheet: 'None', data: [['a']] },
  ]);
});

test('a table that fails half way leaves no workbook', async () => {
  const dir = scratchDir();
  function* rows() {
    yield [1];
    throw new Error('Unreadable');
  }
  await expect(writeWorkbook(join(dir, 't.xlsx'), [{ name: 'S', headers: ['a'], rows: rows() }])).rejects.toThrow(
    'Unreadable',
  );
  expect(readdirSync(dir)).toEqual([]);
});
