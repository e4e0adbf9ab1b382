import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { getDocumentProxy, extractText } from 'unpdf';
import readWorkbook from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { openDatabase } from '../../store/sqlite';
import { newProject, porelens, writeSection } from '../../testing';

const ODD_NAME = '=1+1 <b>Ωж 試料 시편</b> & "x"';

async function signedProject() {
  const made = await newProject();
  const { commands, dir } = made;
  await writeSection(join(dir, 'cube.tif'), { width: 1300, height: 1100, umPerPx: 2, porosityPercent: 2 });
  await commands.micrographs.import([join(dir, 'cube.tif')]);
  const { classes } = await commands.micrographs.get(1);
  for (let index = 0; index < 40; index++)
    await commands.labels.set({
      defects: [{ analysisId: 1, index }],
      class: classes.names[classes.predicted[index]],
      queue: 'test',
    });
  await commands.reports.setCriteria({
    name: ODD_NAME,
    criteria: { porosityPercent: 10, largestUm: 20, hardnessHv: 350 },
  });
  await commands.reports.setLab({ name: ODD_NAME });
  await commands.reports.sign({ scope: null, role: 'Reviewer' });
  return made;
}

test('the list of parts, one part and the verdicts agree, as they stand and as signed', async () => {
  const { commands } = await signedProject();
  await commands.reports.setCriteria({ name: 'Loose', criteria: { porosityPercent: 10 } });
  for (const [source, verdict] of [
    [{ number: 1 }, 'fail'],
    [{ scope: null }, 'pass'],
  ]) {
    const [listed] = await commands.reports.parts(source);
    expect(await commands.reports.part({ source, row: 0 })).toMatchObject({ ...listed, name: 'cube.tif', verdict });
    expect(await commands.reports.part({ source, row: 1 })).toBeNull();
    expect(await commands.reports.verdicts(source)).toEqual([verdict]);
  }
});

const train = async (commands) =>
  commands.models.activate(
    await commands.models.train({
      name: 'Own',
      inputs: 'shape',
      learner: 'forest',
      seed: 1,
      folds: 'hold-out',
      tableId: null,
    }),
  );

test('after retraining, re-segmenting and recalibrating, a signed report has the same figures and is superseded', async () => {
  const { commands, dir, projectDir } = await signedProject();
  const written = (...options) => {
    expect(porelens('report', projectDir, '--out', join(dir, 'report.html'), ...options).stderr).toBe('');
    return readFileSync(join(dir, 'report.html'), 'utf8');
  };
  const signed = written('--number', '1');
  expect(signed).not.toMatch(/superseded/i);
  await train(commands);
  expect(await commands.reports.signed()).toMatchObject([{ isSuperseded: true }]);
  await commands.micrographs.adjust({ ids: [1], adjustments: { threshold: 0.8 } });
  await commands.micrographs.setScale({ ids: [1], scale: { umPerPx: 1.5, origin: 'typed', detail: '' } });

  const again = written('--number', '1');
  expect(again).toContain('Superseded.');
  expect(again.replace(/<p><b[^>]*>Superseded.*\n/, '').replaceAll(' (superseded)', '')).toBe(signed);
  expect(written()).toContain('1.5 µm/px (typed)');
  expect((await commands.history.uses()).filter(({ reports }) => reports.length > 0)).toMatchObject([
    { title: 'Starter (model 1)', micrographs: [] },
    { title: expect.stringMatching(/^2 µm/), micrographs: [] },
  ]);
});

test('names come out as typed, and as text, in every format', async () => {
  const { commands, dir } = await signedProject();
  const write = async (format) => {
    await commands.reports.write({ source: { number: 1 }, path: join(dir, `report.${format}`) });
    return readFileSync(join(dir, `report.${format}`));
  };
  expect(String(await write('html'))).toContain('=1+1 &lt;b&gt;Ωж 試料 시편&lt;/b&gt; &amp; &quot;x&quot;');
  const { text } = await extractText(await getDocumentProxy(new Uint8Array(await write('pdf'))), { mergePages: true });
  expect(text.replace(/\s/g, '')).toContain(ODD_NAME.replace(/\s/g, ''));
  expect(text).toMatch(/Page 1 of \d/);
  const sheets = await readWorkbook(await write('xlsx'));
  expect(sheets[0].data).toContainEqual(['limits', `${ODD_NAME}, version 1`]);
  expect(
    sheets
      .find(({ sheet }) => sheet === 'Limits')
      .data.slice(1)
      .map((row) => row.at(-1)),
  ).toEqual(['Pass', 'Fail']);
});

test('verify passes on a moved project and on an archive, and names each alteration', async () => {
  const { core, commands, dir, projectDir } = await signedProject();
  await commands.history.archive(join(dir, 'archive'));
  await expect(commands.projects.open({ dir: join(dir, 'archive'), mode: 'open' })).rejects.toThrow(
    'read-only archive',
  );
  expect(porelens('verify', join(dir, 'archive'))).toMatchObject({ status: 0, stderr: '' });
  core.setProject(null);
  const copy = join(dir, 'Prüfung 2', 'moved');
  const afterChange = (change) => {
    rmSync(copy, { recursive: true, force: true });
    cpSync(projectDir, copy, { recursive: true });
    if (typeof change === 'function') change();
    else
      openDatabase(join(copy, 'project.sqlite'))
        .exec(`DROP TRIGGER history_is_never_cut; DROP TRIGGER history_is_never_edited; ${change}`)
        .close();
    const { status, stderr } = porelens('verify', copy);
    return `${status} ${stderr}`;
  };
  const image = () => join(copy, 'files', readdirSync(join(copy, 'files'))[0]);
  expect(afterChange(() => rmSync(join(copy, 'cache'), { recursive: true }))).toBe('0 ');
  expect(afterChange(`UPDATE labels SET class = 'crack' WHERE id = 3`)).toMatch(
    /^1 .*labels 3 \(defect 3 of cube.tif\) differs/,
  );
  expect(afterChange('DELETE FROM labels WHERE id = 4')).toMatch(/^1 .*labels 4, .* has been removed/);
  expect(afterChange('DELETE FROM history WHERE id = 9')).toMatch(/^1 .*History entry 9 has been removed/);
  expect(afterChange('DELETE FROM history WHERE id = (SELECT max(id) FROM history)')).toMatch(
    /^1 .*reports 1 is in no history entry/,
  );
  expect(afterChange(`UPDATE history SET person = 'other' WHERE id = 2`)).toMatch(
    /^1 .*History entry 2 has been altered/,
  );
  expect(afterChange(() => appendFileSync(image(), 'x'))).toMatch(/^1 .*cube.tif.* has been changed/);
  expect(afterChange(() => rmSync(image()))).toMatch(/^1 .*cube.tif.* is missing/);
  expect(porelens('report', copy, '--out', join(dir, 'draft.pdf')).stderr).toContain(
    'The image of cube.tif is missing',
  );
  expect(porelens('report', copy, '--out', join(dir, 'signed.pdf'), '--number', '1').status).toBe(0);
});

test('an audit is seeded, leaves out what trained the model, and refuses more than there is', async () => {
  const { core, commands } = await signedProject();
  await train(commands);
  await expect(commands.audit.draw({ buildIds: null, size: 9000, seed: 1 })).rejects.toThrow(
    /larger than the .* without the 40 that trained/,
  );
  const drawn = async (seed) => {
    const id = await commands.audit.draw({ buildIds: null, size: 20, seed });
    await commands.audit.finish();
    return core.project.get('audits', id).items.map(({ index }) => index);
  };
  const first = await drawn(1);
  expect(new Set(first).size).toBe(20);
  expect(Math.min(...first)).toBeGreaterThanOrEqual(40);
  expect(await drawn(1)).toEqual(first);
  expect(await drawn(2)).not.toEqual(first);
});
