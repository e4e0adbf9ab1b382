import { sum } from '../statistics/summary';
import { findComponents, largestArea } from './components';
import { boxHeight, boxWidth, type Box } from './image';
import { boxRuns } from './rasterise';
import { subtract, type Runs } from './runs';
import { borderContacts } from './specimen';

/** Which of a mask's two values is the pores. Metal is the value that hangs together and encloses the other. */
export function poresAreWhite(black: Runs, picture: Box): boolean {
  const [dark, light] = [black, subtract(boxRuns(picture), black)].map((runs) => {
    const components = findComponents(runs);
    const border = sum([...borderContacts(components, picture).values()].map(({ alongX, alongY }) => alongX + alongY));
    return {
      pieces: components.areas.length,
      largestShare: largestArea(components) / (boxWidth(picture) * boxHeight(picture)),
      borderShare: border / (2 * (boxWidth(picture) + boxHeight(picture))),
    };
  });
  const blackIsLarger = dark.largestShare > light.largestShare;
  if (Math.min(dark.largestShare, light.largestShare) < 0.08) return blackIsLarger;
  // A section mounted in resin is an island, however much loose powder lies round it.
  const [outer, inner] = dark.borderShare > light.borderShare ? [dark, light] : [light, dark];
  if (outer.borderShare >= 0.9 && inner.largestShare >= 0.3) return inner === dark;
  return dark.pieces === light.pieces ? blackIsLarger : dark.pieces < light.pieces;
}
