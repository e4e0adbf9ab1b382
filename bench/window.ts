// The window, in Chromium, on a project of 100,000 defects, a 181 MP mosaic and 100,000 pores.
import { cpSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { App } from '../e2e/app';
import { Core } from '../main/features/core';
import { liveOf } from '../main/features/labels/live';
import { commandsOf } from '../main/features/router';
import { quantile, range } from '../native/statistics/summary';
import { largePoreTable, made, mosaic, sections } from './inputs';
import { porelens, WORK_DIR } from './measure';

const ms = (value: number): string => `${Math.round(value)} ms`;

async function freshProject(): Promise<string> {
  const stored = await made('project', async (folder) => {
    await porelens(
      'analyse',
      await sections('fields', 635, 635, 'jpeg', {
        width: 900,
        height: 800,
        umPerPx: 1.5,
        porosityPercent: 50,
        mostDefects: 130,
      }),
      '--um-per-px',
      '1.5',
      '--project',
      folder,
    );
    await porelens('analyse', await mosaic(), '--um-per-px', '0.55', '--project', folder);
    await porelens('pores', join(await largePoreTable(), 'pores.csv'), '--project', folder);
  });
  const copy = join(WORK_DIR, 'project-in-use');
  rmSync(copy, { recursive: true, force: true });
  cpSync(stored, copy, { recursive: true });
  return copy;
}

/** Labels 1,200 defects as predicted, then times one round of live learning after one more label. */
async function timeRetraining(dir: string): Promise<string> {
  const core = new Core('cli', { nodePath: process.execPath, workerPath: resolve('out/main/worker.js') });
  const commands = commandsOf(core);
  await commands.projects.open({ dir, mode: 'open' });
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
  core.close();
  return `Retraining on 1,200 labels and re-predicting ${defectCount} defects: ${ms(rounds[2])} (${ms(rounds[0])} the first time, which reads every result)`;
}

async function frameTimes(page: Page, target: Locator): Promise<string> {
  const { x = 0, y = 0 } = (await target.boundingBox()) ?? {};
  await page.mouse.move(x + 200, y + 200);
  await page.mouse.down();
  const frames = page.evaluate<number[]>(
    'new Promise((done) => { const t = []; const tick = (now) => (t.push(now) < 90 ? requestAnimationFrame(tick) : done(t.slice(1).map((n, i) => n - t[i]))); requestAnimationFrame(tick); })',
  );
  for (const step of range(90))
    await page.mouse.move(x + 200 + 80 * Math.sin(step / 5), y + 200 + 80 * Math.cos(step / 5));
  await page.mouse.up();
  return `${ms(quantile(await frames, 0.5))} a frame, 95th percentile ${ms(quantile(await frames, 0.95))}`;
}

/** From the key's own time stamp to the frame after the next defect is in the page. */
const KEY_PROBE = `window.delays = []; let pressed = 0;
  addEventListener('keydown', (event) => (pressed = event.timeStamp), true);
  new MutationObserver(() => { if (document.querySelector('[data-defect]')) { const since = pressed; requestAnimationFrame(() => delays.push(performance.now() - since)); } })
    .observe(document.body, { subtree: true, attributeFilter: ['data-defect'] });`;

export async function timeWindow(): Promise<string[]> {
  const dir = await freshProject();
  const lines = [await timeRetraining(dir)];
  const app = new App('browser', join(WORK_DIR, 'config'));
  await app.start();
  const { page } = app;
  const time = async (title: string, act: () => Promise<unknown>, ready: string): Promise<void> => {
    await page.waitForTimeout(1500);
    await page.evaluate(`addEventListener('pointerup', (event) => (window.acted = event.timeStamp), true)`);
    await act();
    lines.push(
      `${title}: ${ms(await page.evaluate<number>(`new Promise((done) => { const look = () => (${ready} ? done(performance.now() - acted) : requestAnimationFrame(look)); look(); })`))}`,
    );
  };
  const has = (selector: string): string => `document.querySelector('${selector}')`;
  try {
    await time(
      'Opening the project',
      () => app.choose(dir, 'folder', () => app.button('Open a project').click()),
      has('[aria-label=Micrographs] img'),
    );
    await page.getByRole('button', { name: /^Porosity/ }).click();
    await page.getByRole('button', { name: /^Porosity/ }).click();
    const mosaicRow = page.getByRole('row').filter({ hasText: '20,0' });
    await page.getByRole('grid').focus();
    for (let pages = 0; pages < 45 && !(await mosaicRow.isVisible()); pages++) await page.keyboard.press('PageDown');
    await mosaicRow.click();
    await page.getByText('Loading the image').waitFor({ state: 'hidden' });
    await page.waitForTimeout(1000);
    lines.push(`Panning over 20,000 outlines: ${await frameTimes(page, page.getByRole('application'))}`);
    await page.mouse.wheel(0, -600);
    await page.waitForTimeout(2500);
    lines.push(`The same, zoomed in: ${await frameTimes(page, page.getByRole('application'))}`);
    await time('Opening CT with 100,000 pores', () => app.goTo('CT'), has('[aria-label=Pores] [aria-selected]'));
    await page.waitForTimeout(1000);
    lines.push(`Turning them in 3D: ${await frameTimes(page, page.getByRole('application'))}`);
    await time('Opening Models', () => app.goTo('Models'), has('[aria-label="Model card"]'));
    await time('Opening Label for the first time', () => app.goTo('Label'), has('[data-defect]'));
    await page.evaluate(KEY_PROBE);
    for (const key of range(100)) {
      await page.keyboard.press('klp'[key % 3]);
      await page.waitForTimeout(150);
    }
    const delays = await page.evaluate<number[]>('delays');
    lines.push(
      `Key to next defect while the learner trains: median ${ms(quantile(delays, 0.5))}, 95th percentile ${ms(quantile(delays, 0.95))}, over ${delays.length} keys`,
    );
    await time('Opening the gallery', () => page.getByText('Gallery', { exact: true }).click(), has('.tile canvas'));
  } finally {
    await app.stop();
  }
  return lines;
}
