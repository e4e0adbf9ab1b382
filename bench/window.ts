// The window, in Chromium, on a project of the micrograph paper's size or a multiple of it.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { App } from '../e2e/app';
import { liveOf } from '../main/features/labels/live';
import { range } from '../native/statistics/summary';
import { WORK_DIR } from './measure';
import { changed, has, longestStalls, ms, timeAction, timeDragging, timeLabelKeys } from './stopwatch';
import { freshProject, inProject, namedFields } from './window-project';

type Timings = AsyncGenerator<[title: string, took: string]>;

const IS_LOADED = `!${has('main [aria-label=Loading]')}`;
const sortedBy = (title: string): string => `${has('[aria-sort]')}?.innerText.startsWith('${title}')`;

/** Labels 1,200 defects as predicted, then times one round of live learning after one more label. */
function timeRetraining(dir: string): Promise<string> {
  return inProject(dir, async (commands, core) => {
    for (const id of range(12).map((i) => i + 1)) {
      const { analysisId, classes } = await commands.micrographs.get(id);
      for (const name of classes.names) {
        const defects = range(100).flatMap((index) =>
          classes.names[classes.predicted[index]] === name ? [{ analysisId, index }] : [],
        );
        if (defects.length > 0) await commands.labels.set({ defects, class: name, queue: 'bench' });
      }
    }
    const rounds = [];
    for (const index of [100, 101, 102]) {
      await commands.labels.set({ defects: [{ analysisId: 1, index }], class: 'keyhole', queue: 'bench' });
      const started = performance.now();
      if (core.project) await liveOf(core.project).keepUp(core).round;
      rounds.push(performance.now() - started);
    }
    const { defectCount } = await commands.labels.progress();
    return `Retraining on 1,200 labels and re-predicting ${defectCount} defects: ${ms(rounds[2])} (${ms(rounds[0])} the first time, which reads every result)`;
  });
}

async function* micrographs(app: App): Timings {
  const { page } = app;
  const sorting = (): Promise<void> => page.getByRole('button', { name: /^Porosity/ }).click();
  yield ['Sorting micrographs', await timeAction(page, sorting, sortedBy('Porosity'))];
  for (let i = 0; i < 2; i++) await page.getByRole('button', { name: /^Micrograph\b/ }).click();
  const isShown = `${has('main')}.innerText.includes('Blue: not') && !${has('main')}.innerText.includes('Loading the image') && ${has('[role=tabpanel]')}.innerText.includes('0.55')`;
  const mosaicRow = page.getByRole('row').filter({ hasText: 'whole.jpg' });
  yield ['First view of the mosaic', await timeAction(page, () => mosaicRow.click(), isShown)];
  await page.waitForTimeout(1000);
  yield ['Panning over 20,000 outlines', await timeDragging(page, page.getByRole('application'))];
  await page.mouse.wheel(0, -600);
  await page.waitForTimeout(2500);
  yield ['The same, zoomed in', await timeDragging(page, page.getByRole('application'))];
  await page.getByRole('tab', { name: 'Threshold' }).click();
  await page.getByRole('slider').focus();
  const isPreviewed = await changed(page, `${has('[role=slider]')}.ariaValueNow`);
  yield ['Threshold preview', await timeAction(page, () => page.keyboard.press('ArrowLeft'), isPreviewed)];
  await page.getByRole('row').nth(2).click();
}

async function* workspaces(app: App): Timings {
  for (const name of ['Builds', 'Models', 'Prediction', 'Audit', 'Reports', 'Micrographs', 'CT']) {
    const isOpen = `${has('h1')}?.innerText.startsWith('${name}') && ${IS_LOADED}`;
    yield [`Opening ${name}`, await timeAction(app.page, () => app.goTo(name), isOpen)];
  }
  const { page } = app;
  await page.waitForTimeout(1000);
  yield ['Turning the pores', await timeDragging(page, page.getByRole('application'))];
  const sorting = (): Promise<void> => page.getByRole('button', { name: /^Sphericity/ }).click();
  yield ['Sorting the pores', await timeAction(page, sorting, sortedBy('Sphericity'))];
}

async function* labelling(app: App): Timings {
  const { page } = app;
  yield ['Opening Label', await timeAction(page, () => app.goTo('Label'), has('[data-defect]'))];
  yield ['Key to next defect while the learner trains', await timeLabelKeys(page, 100)];
  const gallery = page.getByText('Gallery', { exact: true });
  yield ['Opening the gallery', await timeAction(page, () => gallery.click(), has('.tile canvas'))];
  for (const [title, field, value] of [
    ['Sorting the gallery', 'Sort by', 'least-confident'],
    ['Filtering it', 'Show', 'labelled'],
  ]) {
    const isRedrawn = await changed(page, `${has('.tile:has(canvas)')}?.ariaLabel`);
    yield [
      title,
      await timeAction(
        page,
        () => page.getByRole('combobox', { name: field, exact: true }).selectOption(value),
        isRedrawn,
      ),
    ];
  }
}

async function* jobs(app: App): Timings {
  const { page } = app;
  await app.goTo('Micrographs');
  for (const item of ['Tables as CSV', 'Tables as XLSX', 'Overlay images']) {
    const outDir = join(WORK_DIR, 'exported', item);
    mkdirSync(outDir, { recursive: true });
    await app.button('Export').click();
    const exporting = (): Promise<void> =>
      app.choose(outDir, 'folder', () => page.getByRole('menuitem', { name: item }).click());
    const isDone = `/Exported to .*${item}|did not work/.test(document.body.innerText)`;
    yield [`Exporting: ${item}`, await timeAction(page, exporting, isDone, 300)];
    if (await page.getByText('did not work').isVisible())
      throw new Error(await page.getByRole('alert').last().innerText());
  }
  const cancel = page.getByRole('button', { name: /^Cancel: / });
  await app.choose(await namedFields('Q', 2000), 'folder', () => app.button('Add a folder').click());
  yield ['While a batch is imported', await longestStalls(page, 8)];
  yield ['Cancelling it', await timeAction(page, () => cancel.click(), `!${has('[aria-label^="Cancel: "]')}`)];
}

export async function timeWindow(times: number): Promise<string[]> {
  const dir = await freshProject(times);
  const lines = [await timeRetraining(dir)];
  const app = new App('browser', join(WORK_DIR, 'config'));
  await app.start();
  try {
    const opening = (): Promise<void> => app.choose(dir, 'folder', () => app.button('Open a project').click());
    lines.push(`Opening the project: ${await timeAction(app.page, opening, has('[aria-label=Micrographs] img'))}`);
    for (const part of [micrographs, workspaces, labelling, jobs])
      for await (const [title, took] of part(app)) lines.push(`${title}: ${took}`);
  } finally {
    await app.stop();
  }
  return lines;
}
