// Whatever a file holds, our readers give usable values or a message for the user.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { InputError } from '../../native/input-error';
import { scratchDir } from '../testing';
import { readCrops } from './crop-pack';
import { scaleFromTags } from './image-scale';
import { readSurface, stlText } from './mesh';
import { modelToText, parseModel } from './model-file';
import { guessSheetMapping, readParts } from './parameter-sheet';
import { guessPoreMapping, readPores } from './pore-table';
import { starterModel } from './starter-model';
import { parseText } from './table';

const ODD_CELLS = [
  '',
  '0',
  '-1',
  '0,5',
  '1.234',
  '1,234',
  '1e999',
  '1e-320',
  'NaN',
  '#N/A',
  '"',
  'Max',
  '__proto__',
  '∞',
];
const oddText = fc.oneof(fc.constantFrom(...ODD_CELLS), fc.string({ maxLength: 4 }));

/** A sound text with a few of its words replaced, and perhaps cut short. */
function mangled(text) {
  const words = text.split(/(?<=[\s;=":,])|(?=[\s;=":,])/);
  return fc
    .tuple(
      fc.array(fc.tuple(fc.nat(words.length - 1), oddText), { maxLength: 4 }),
      fc.option(fc.nat(text.length), { freq: 2 }),
    )
    .map(([edits, end]) =>
      edits
        .reduce((edited, [at, word]) => edited.with(at, word), words)
        .join('')
        .slice(0, end ?? undefined),
    );
}

/** Also fails if no input was usable, or none refused, since then little has been tried. */
async function survives(inputs, check, numRuns = 500) {
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(inputs, async (input) => {
      try {
        outcomes.add((await check(input)) ?? 'read');
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        outcomes.add('refused');
      }
    }),
    { seed: 1, numRuns },
  );
  expect([...outcomes].sort()).toEqual(['read', 'refused']);
}

const isSize = (value) => value >= 0 && value < Infinity;

test('pore tables', () =>
  survives(
    mangled('Id;Volume [mm³];Surface [mm²];Voxel;X [mm];Y [mm];Z [mm]\n1;0,5;3,1;500;1;2;3\n2;0,25;2;250;4;5;6\n'),
    (text) => {
      const table = parseText('t.csv', text);
      const { pores, voxelUm } = readPores(table, guessPoreMapping(table), {});
      expect([...pores.volumeMm3, voxelUm ?? 0].every(isSize)).toBe(true);
      expect(pores.sphericity.every((score) => isSize(score) || Number.isNaN(score))).toBe(true);
    },
  ));

test('parameter sheets', () =>
  survives(mangled('Part;Power [W];Speed [mm/s];Hatch [mm]\nA1;200;1200;0,1\nA2;250;900;0,08\n'), (text) => {
    const table = parseText('t.csv', text);
    for (const { name, parameters } of readParts(table, guessSheetMapping(table)))
      expect([name !== '', Object.values(parameters).every(isSize)]).toEqual([true, true]);
  }));

test('scale tags', () =>
  survives(
    fc.record(
      {
        widthPx: fc.constant(1024),
        description: fc.oneof(
          mangled('ImageJ=1.54\nunit=micron\nyunit=nm\n'),
          mangled('<OME PhysicalSizeX="0.5" PhysicalSizeXUnit="nm" PhysicalSizeY="0.6">'),
        ),
        fei: mangled('PixelWidth=1e-7\nPixelHeight=1e-7\n'),
        zeiss: mangled('0\n0\n0\n2.1e-8\nImage Pixel Size = 21.0 nm\n'),
        resolution: fc.record({ x: fc.double(), y: fc.double(), unit: fc.constantFrom('inch', 'cm', null) }),
      },
      { requiredKeys: ['widthPx'] },
    ),
    (tags) => {
      const scale = scaleFromTags(tags);
      if (!scale) return 'refused';
      expect([scale.umPerPx, scale.aspect].every((value) => isSize(value) && value > 0)).toBe(true);
    },
  ));

test('surfaces', () => {
  const path = join(scratchDir(), 'part.stl');
  const loaderComplaints = vi.spyOn(console, 'error').mockReturnValue();
  onTestFinished(() => loaderComplaints.mockRestore());
  const binary = fc
    .uint8Array({ minLength: 45, maxLength: 50 })
    .map((facet) => Buffer.concat([Buffer.alloc(80), Buffer.of(1, 0, 0, 0), facet]));
  const text = mangled(stlText(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0, 0, 0, 1, 0)));
  return survives(
    fc.oneof(text, binary),
    async (content) => {
      writeFileSync(path, content);
      expect((await readSurface(path)).every(Number.isFinite)).toBe(true);
    },
    100,
  );
});

test('model files', () => {
  const { classifier } = starterModel();
  return survives(
    mangled(modelToText(starterModel())),
    (text) => {
      expect(parseModel(text, 'm.json').classifier).toEqual(classifier);
    },
    100,
  );
});

test('cached crops', () => {
  const path = join(scratchDir(), 'crops.bin');
  const offsets = fc.array(fc.oneof(fc.integer({ min: -4, max: 20 }), fc.double()), { minLength: 2, maxLength: 3 });
  return survives(offsets, async (values) => {
    writeFileSync(path, Float64Array.from(values));
    const crops = await readCrops(path, [0]);
    if (!crops) return 'refused';
    expect(crops[0]).toEqual(new Uint8Array(Float64Array.from(values).buffer).slice(values[0], values[1]));
  });
});
