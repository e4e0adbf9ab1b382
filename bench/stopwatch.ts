// Times are taken inside the page, so that none includes the driver's own delays.
import type { Locator, Page } from '@playwright/test';
import { quantile, range } from '../native/statistics/summary';

export const ms = (value: number): string => `${Math.round(value)} ms`;

export const has = (selector: string): string => `document.querySelector('${selector}')`;

/** From the last input of `act` to the frame after `ready`, an expression in the page, has become true. */
export async function timeAction(
  page: Page,
  act: () => Promise<unknown>,
  ready: string,
  mostSeconds = 20,
): Promise<string> {
  await page.waitForTimeout(1500);
  await page.evaluate(`{
    let acted = null;
    for (const type of ['pointerup', 'keydown', 'change']) addEventListener(type, ({ timeStamp }) => (acted = timeStamp), true);
    window.took = new Promise((done, fail) => {
      setTimeout(() => fail(new Error('It never happened.')), ${1000 * mostSeconds});
      const look = () => (acted !== null && (${ready}) ? setTimeout(() => done(performance.now() - acted)) : requestAnimationFrame(look));
      look();
    });
    void took.catch(() => undefined);
  }`);
  await act();
  return ms(await page.evaluate<number>('took'));
}

/** An expression that is true once `expression` has another value than it has now. */
export async function changed(page: Page, expression: string): Promise<string> {
  return `(${expression} ?? ${JSON.stringify(await page.evaluate(expression))}) !== ${JSON.stringify(await page.evaluate(expression))}`;
}

/** The time between frames while `act` runs. */
async function frameGaps(page: Page, act: () => Promise<unknown>): Promise<number[]> {
  await page.evaluate(
    '{ const own = (window.stamps = []); const tick = () => own === stamps && own.push(performance.now()) && requestAnimationFrame(tick); tick(); }',
  );
  await act();
  const stamps = await page.evaluate<number[]>('[stamps, (stamps = null)][0]');
  return stamps.slice(1).map((stamp, i) => stamp - stamps[i]);
}

export async function timeDragging(page: Page, target: Locator): Promise<string> {
  const { x = 0, y = 0 } = (await target.boundingBox()) ?? {};
  await page.mouse.move(x + 200, y + 200);
  await page.mouse.down();
  const gaps = await frameGaps(page, async () => {
    for (const step of range(90))
      await page.mouse.move(x + 200 + 80 * Math.sin(step / 5), y + 200 + 80 * Math.cos(step / 5));
  });
  await page.mouse.up();
  return `${ms(quantile(gaps, 0.5))} a frame, 95th percentile ${ms(quantile(gaps, 0.95))}`;
}

/** Over some seconds, the longest that the page went without a frame, and that the core took to answer. */
export async function longestStalls(page: Page, seconds: number): Promise<string> {
  let answer = 0;
  const gaps = await frameGaps(page, async () => {
    answer = await page.evaluate<number>(`(async () => {
      let longest = 0;
      for (const end = performance.now() + ${1000 * seconds}; performance.now() < end; await new Promise((go) => setTimeout(go, 30))) {
        const asked = performance.now();
        await fetch('/commands/app.state');
        longest = Math.max(longest, performance.now() - asked);
      }
      return longest;
    })()`);
  });
  return `longest frame ${ms(quantile(gaps, 1))}, slowest answer ${ms(answer)}`;
}

/** From each key's own time stamp to the frame after the next defect is in the page. */
export async function timeLabelKeys(page: Page, count: number): Promise<string> {
  await page.evaluate(`window.delays = []; let pressed = 0;
    addEventListener('keydown', (event) => (pressed = event.timeStamp), true);
    new MutationObserver(() => { if (document.querySelector('[data-defect]')) { const since = pressed; requestAnimationFrame(() => delays.push(performance.now() - since)); } })
      .observe(document.body, { subtree: true, attributeFilter: ['data-defect'] });`);
  for (const key of range(count)) {
    await page.keyboard.press('klp'[key % 3]);
    await page.waitForTimeout(150);
  }
  const delays = await page.evaluate<number[]>('delays');
  return `median ${ms(quantile(delays, 0.5))}, 95th percentile ${ms(quantile(delays, 0.95))}, over ${delays.length} keys`;
}
