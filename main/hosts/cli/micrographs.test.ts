import { copyFileSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { simulateSection } from '../../../native/simulation/section';
import { readTable } from '../../formats/table';
import { greyPipeline, porelens, real, REAL_DATA, scratchDir, writeSection } from '../../testing';

test('analyse finds each simulated defect with its class, and the tables agree', async () => {
  const dir = scratchDir();
  const truth = await writeSection(join(dir, 'a.tif'));
  const { status, json } = porelens('analyse', join(dir, 'a.tif'), '--out', join(dir, 'out'), '--json');
  const [{ umPerPx, porosityPercent, defects }] = json.micrographs;
  expect([status, umPerPx]).toEqual([0, 1]);
  expect(porosityPercent / truth.porosityPercent).toBeCloseTo(1, 1);
  for (const kind of ['keyhole', 'lack_of_fusion', 'process_pore'])
    expect(defects.filter((one) => one.class === kind)).toHaveLength(
      truth.defects.filter((one) => one.kind === kind).length,
    );
  expect((await readTable(join(dir, 'out', 'defects.csv'))).rows).toHaveLength(defects.length);
  expect((await readTable(join(dir, 'out', 'results.xlsx'), 'Micrographs')).rows[0][1]).toBeCloseTo(porosityPercent, 5);
  expect(readdirSync(join(dir, 'out', 'overlays'))).toEqual(['a.jpg']);
});

test('without a scale there is a porosity, but no micrometres and no classes', async () => {
  const path = join(scratchDir(), 'a.png');
  await greyPipeline(simulateSection().image).png().toFile(path);
  const { status, json } = porelens('analyse', path, '--json');
  expect(status).toBe(0);
  expect(json.micrographs[0]).toMatchObject({
    umPerPx: null,
    porosityPercent: expect.closeTo(1, 0),
    notes: expect.arrayContaining([expect.stringContaining('no scale')]),
  });
  expect(json.micrographs[0].defects[0]).toMatchObject({ areaUm2: null, class: null, confidence: null });
});

test('bad files are named, the batch goes on, and the project holds only the good one, once', async () => {
  const [dir, projectDir] = [scratchDir(), join(scratchDir(), 'project')];
  const { image } = await writeSection(join(dir, 'good.tif'));
  copyFileSync(join(dir, 'good.tif'), join(dir, 'twin.tif'));
  writeFileSync(join(dir, 'empty.png'), '');
  writeFileSync(join(dir, 'text.jpg'), 'no image');
  for (const format of ['jpeg', 'png'])
    writeFileSync(
      join(dir, `cut.${format}`),
      (await greyPipeline(image).toFormat(format).toBuffer()).subarray(0, 20_000),
    );
  writeFileSync(join(dir, 'cut.tif'), readFileSync(join(dir, 'good.tif')).subarray(0, 20_000));
  const giant = await greyPipeline(image).jpeg().toBuffer();
  giant.writeUInt32BE(0xf000f000, giant.indexOf(Buffer.of(0xff, 0xc0)) + 5);
  writeFileSync(join(dir, 'giant.jpg'), giant);

  const { status, json } = porelens('analyse', dir, join(dir, 'absent.png'), '--project', projectDir, '--json');
  expect(status).toBe(1);
  const cause = (text) => expect.stringContaining(text);
  expect(Object.fromEntries(json.failures.map(({ file, message }) => [basename(file), message]))).toEqual({
    'cut.jpeg': cause('cut short'),
    'cut.png': cause('cut short'),
    'cut.tif': cause('cut short'),
    'empty.png': cause('empty'),
    'giant.jpg': cause('1 gigapixel'),
    'text.jpg': cause('not a TIFF'),
    'absent.png': cause('does not exist'),
  });
  expect(json.micrographs.flatMap(({ notes }) => notes).filter((note) => note.includes('already holds'))).toHaveLength(
    1,
  );
  expect(readdirSync(join(projectDir, 'files'))).toHaveLength(1);

  const moved = join(scratchDir(), 'Prüfung März 7');
  renameSync(projectDir, moved);
  const again = porelens('analyse', join(dir, 'good.tif'), '--project', moved, '--um-per-px', '0,5', '--json');
  expect(again.json.micrographs[0]).toMatchObject({
    umPerPx: 0.5,
    porosityPercent: json.micrographs[0].porosityPercent,
  });
});

test.each([
  ['analyse'],
  ['analyse', 'a.png', '--um-per-px', '0'],
  ['analyse', 'a.png', '--preset', 'x'],
  ['analyze'],
  ['--nonsense'],
])('wrong usage exits with 2: %s', (...args) => {
  expect(porelens(...args)).toMatchObject({ status: 2, stdout: '' });
});

describe.skipIf(!REAL_DATA)('real files', () => {
  const byName = (folder, ...options) => {
    const { status, json } = porelens('analyse', real(folder), '--json', ...options);
    expect(status).toBe(0);
    return Object.fromEntries(json.micrographs.map((one) => [basename(one.file), one]));
  };

  test('micrographs give their known porosity, or no figure and the reason', () => {
    const found = byName('micrographs');
    const ranges = {
      'many-round-pores.png': [5, 6.6],
      'vignetted-dense.jpg': [0, 0.1],
      'dark-aluminium-resin-bar.jpg': [1, 3],
      'round-section-72mp.tif': [0.5, 1],
      'overexposed-red-bars.png': [0.1, 1.2],
    };
    for (const [name, [low, high]] of Object.entries(ranges)) {
      expect(found[name].porosityPercent, name).toBeGreaterThanOrEqual(low);
      expect(found[name].porosityPercent, name).toBeLessThanOrEqual(high);
    }
    for (const name of ['etched-track.png', 'etched-dense.tif', 'etched-strut.tif'])
      expect(found[name].notes[0]).toContain('cannot be told from grains');
    expect(Math.max(...found['overexposed-red-bars.png'].defects.map(({ areaPx }) => areaPx))).toBeLessThan(500);
    expect(found['dark-aluminium-resin-bar.jpg'].defects.filter(({ xPx, yPx }) => xPx < 490 && yPx < 100)).toEqual([]);
  });

  test('microscope files give their scale, and no other', () => {
    const scales = Object.entries(byName('microscope-files')).flatMap(([name, { umPerPx }]) =>
      umPerPx === null ? [] : [[name, Number(umPerPx.toPrecision(5))]],
    );
    expect(Object.fromEntries(scales)).toEqual({
      'test_loading_image_saved_with_imageJ.tif': 0.16867,
      'test_loading_image_saved_with_imageJ_stack.tif': 0.16867,
      'FEI-Helios-Ebeam-8bits.tif': 3.3724,
      'test_tiff_Zeiss_SEM_1k.tif': 2.6145,
      'Along the build_20.tif': 0.053906,
      '170918_tn_neutrophil_migration_wave.ome.tif': 1,
    });
  });

  test('each mask’s porosity is its share of white', async () => {
    for (const { file, porosityPercent } of Object.values(byName('ti64-masks'))) {
      expect(porosityPercent, file).toBeCloseTo((await sharp(file).stats()).channels[0].mean / 2.55, 6);
    }
  });
});
