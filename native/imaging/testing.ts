import { serially } from '../thread-tasks';
import { packShapes } from './components';
import { measureShapes } from './measure-shapes';
import { thresholdRuns } from './passes';
import { NO_ADJUSTMENTS, RECIPE_PRESETS } from './recipe';
import { NO_RUNS } from './runs';
import { segment } from './segment';

export function drawn(width, height, greyAt) {
  return {
    width,
    height,
    data: new Uint8Array(width * height).map((_, i) => greyAt(i % width, Math.floor(i / width))),
  };
}

export function runsWhere(width, height, isSet) {
  return thresholdRuns(
    drawn(width, height, (x, y) => (isSet(x, y) ? 0 : 255)),
    [{ limit: 128 }],
  )[0];
}

export function disc(radius, centreX = radius + 2, centreY = radius + 2) {
  return runsWhere(
    Math.ceil(centreX + radius + 2),
    Math.ceil(centreY + radius + 2),
    (x, y) => Math.hypot(x - centreX, y - centreY) <= radius,
  );
}

export async function measureOne(runs, aspect = 1) {
  const table = await measureShapes(packShapes([runs]), aspect, serially);
  return Object.fromEntries(Object.entries(table).map(([name, values]) => [name, values[0]]));
}

export function segmented(image, { umPerPx = 1, recipe = {}, adjustments = {} } = {}) {
  const pixel = umPerPx === null ? null : { umPerPx, aspect: 1 };
  return segment({
    image,
    absent: NO_RUNS,
    pixel,
    recipe: { ...RECIPE_PRESETS.default, ...recipe },
    adjustments: { ...NO_ADJUSTMENTS, ...adjustments },
  });
}
