import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { poreVolume, scatterPores } from '../../../native/simulation/stack';
import { porelens, real, REAL_DATA, scratchDir } from '../../testing';
import { writeStack } from '../../workers/simulate-scans';

test.each([1500, 4000])(
  'in a 16-bit stack with noise of %i, volumes, spheres and tilted discs come out right',
  async (noise) => {
    const [dir, truth] = [scratchDir(), scatterPores(220, 120, 40, [5, 9], 3)];
    await writeStack(dir, { side: 220, slices: 120, pores: truth, noise }, 1000);
    const { count, porosityPercent, totalVolumeMm3, pores } = porelens('pores', dir, '--json').json;
    expect(count).toBe(truth.length);
    expect((porosityPercent * Math.PI * (0.42 * 220) ** 2 * 120) / 100 / totalVolumeMm3).toBeCloseTo(1, 2);
    for (const expected of truth) {
      const found = pores.find(
        ({ xMm, yMm, zMm }) =>
          Math.hypot(xMm - expected.centre[0], yMm - expected.centre[1], zMm - expected.centre[2]) < 0.5,
      );
      expect(Math.abs(found.volumeMm3 / poreVolume(expected) - 1)).toBeLessThan(0.05);
      expect(found.class).toBe(expected.flattening === 1 ? 'keyhole' : 'lack_of_fusion');
      if (expected.flattening === 1) expect(Math.abs(found.sphericity - 1)).toBeLessThan(0.05);
      expect(
        Math.abs(found.distanceToSurfaceMm - (0.42 * 220 - Math.hypot(found.xMm - 110, found.yMm - 110))),
      ).toBeLessThan(2);
    }
  },
);

test('a missing voxel size, a missing slice and an odd slice are named, and leave nothing behind', async () => {
  const [dir, project] = [scratchDir(), scratchDir()];
  await writeStack(dir, { side: 60, slices: 12, pores: [], noise: 1000 }, 10);
  const failure = (...options) =>
    porelens('pores', dir, '--project', project, '--json', ...options).json.failures[0].message;
  expect(porelens('pores', dir, '--json').json).toMatchObject({ count: 0, porosityPercent: 0, voxelUm: 10 });
  rmSync(join(dir, 'scan.pca'));
  expect(failure()).toContain('--voxel-um');
  rmSync(join(dir, 'slice_10.tif'));
  expect(failure('--voxel-um', '10')).toBe('Slice 10 is missing, between slice_9.tif and slice_11.tif.');
  await sharp({ create: { width: 50, height: 60, channels: 3, background: 'grey' } }).toFile(join(dir, 'slice_10.tif'));
  expect(failure('--voxel-um', '10')).toContain('slice_10.tif: It is 50 × 60');
  expect(readdirSync(project)).not.toContain('files');
});

describe('pore tables', () => {
  const read = (text, ...options) => {
    const path = join(scratchDir(), 'pores.csv');
    writeFileSync(path, text);
    return porelens('pores', path, '--json', ...options).json;
  };
  const sphere = {
    volumeMm3: expect.closeTo(0.5236, 6),
    sphericity: expect.closeTo(1, 3),
    xMm: expect.closeTo(2, 6),
    class: 'keyhole',
  };
  test.each([
    [
      'German VGSTUDIO',
      'Bericht\n\nPos. x [mm];Pos. y [mm];Pos. z [mm];Volumen [mm³];Oberfläche [mm²]\n2;3;4;0,5236;3,1416\n;;;;\nSumme;;;0,5236;3,1416\n',
    ],
    [
      'raw Avizo',
      '"Label analysis"\nVolume3d (mm^3) ,Area3d (mm^2) ,BaryCenterX (mm) ,BaryCenterY (mm) ,BaryCenterZ (mm) \n0.5236,3.1416,2,3,4\n',
    ],
    [
      'BoneJ',
      'ID\tVol. (µm³)\tx Cent (µm)\ty Cent (µm)\tz Cent (µm)\tSA (µm²)\n1\t523600000\t2000\t3000\t4000\t3141600\n',
    ],
    [
      '3D Objects Counter',
      ' ,Volume (mm^3),Surface (mm^2),Nb of obj. voxels,X,Y,Z\n1,0.5236,3.1416,523600,200,300,400\n',
    ],
    ['our own export', 'X_MM,Y_MM,Z_MM,VOLUME_MM3,SURFACE_MM2\n2,3,4,0.5236,3.1416\n'],
  ])('%s', (_, text) => expect(read(text).pores).toMatchObject([sphere]));

  test('a missing unit is asked for, and a bad cell is named', () => {
    expect(read('Volume,Surface\n1,5\n').failures[0].message).toContain('--unit');
    expect(read('Volume,Surface\n1000,5\n', '--unit', 'um').totalVolumeMm3).toBeCloseTo(1e-6, 12);
    expect(read('Volume [mm³],Surface [mm²]\n1,5\n2,oops\n').failures[0].message).toContain(
      'row 3, column “Surface [mm²]”',
    );
  });
});

describe.skipIf(!REAL_DATA)('real scans', () => {
  test.each([
    ['in718-utf16.csv', 622, 0.0122894, 484],
    ['vgstudio-defects.csv', 2, 0.00004, 2],
    ['vgstudio-no-positions.csv', 5, 953.472, 5],
    ['ctan.txt', 2045, 0.551454, 1920],
    ['morpholibj.tsv', 3932, 4.06534e-6, null],
    ['avizo.xlsx', 4991, 101.23, 0],
    ['dragonfly.csv', 1078, 482.326, 0],
  ])('%s gives its known figures', (name, count, volume, round) => {
    const { json } = porelens(
      'pores',
      real('pore-tables', name),
      '--json',
      ...(name === 'morpholibj.tsv' ? ['--unit', 'um'] : []),
    );
    expect([json.count, Number(json.totalVolumeMm3.toPrecision(6))]).toEqual([count, volume]);
    if (round === null) expect(json.pores.filter(({ volumeMm3 }) => volumeMm3 >= 8e-9)).toHaveLength(68);
    else expect(json.pores.filter(({ sphericity }) => sphericity > 0.6)).toHaveLength(round);
  });

  test('the synthetic stack has 62 pores and 0.2416%', () => {
    expect(porelens('pores', real('ct', 'synthetic-stack'), '--voxel-um', '10', '--json').json).toMatchObject({
      count: 62,
      porosityPercent: expect.closeTo(0.2416, 4),
    });
  });

  test('the CoCr slice has pores, and its black surround is none', () => {
    const { porosityPercent, pores } = porelens(
      'pores',
      real('ct', 'cocr-slice.tif'),
      '--voxel-um',
      '1000',
      '--json',
    ).json;
    expect(porosityPercent).toBeGreaterThan(6);
    expect(porosityPercent).toBeLessThan(12);
    expect(Math.max(...pores.map(({ extentXMm }) => extentXMm))).toBeLessThan(200);
  });
});
