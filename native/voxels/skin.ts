import { erode } from '../imaging/morphology';
import { contains, intersect, NO_RUNS, subtract, type Runs } from '../imaging/runs';
import { seededRandom } from '../statistics/random';
import { extentOf, footprintOf, NM_PER_MM } from './points';

const MOST_POINTS = 250_000;
/** Cells this many point spacings wide are never empty inside the part. */
const CELL_SPACINGS = 2.2;

/** Gathers a part's outermost exposures, in mm, from its layers in order. */
export class Skin {
  private kept: number[] = [];
  private keptShare = 1;
  private readonly random = seededRandom(1);
  private cellNm = 0;
  private below: Runs = NO_RUNS;
  private held: { zNm: number; places: Int32Array; cells: Runs } | null = null;

  addLayer(zNm: number, places: Int32Array): void {
    if (places.length === 0) return;
    const [left, front, right, back] = extentOf(places);
    this.cellNm ||= Math.min(
      6e5,
      Math.max(1e5, CELL_SPACINGS * Math.sqrt((0.8 * (right - left) * (back - front)) / (places.length / 2))),
    );
    const cells = footprintOf(places, this.cellNm);
    this.release(cells);
    this.held = { zNm, places, cells };
  }

  finish(): Float32Array {
    this.release(NO_RUNS);
    return Float32Array.from(this.kept);
  }

  /** A layer is judged once the one above it is known. */
  private release(above: Runs): void {
    if (!this.held) return;
    const { zNm, places, cells } = this.held;
    const outer = subtract(cells, intersect(erode(cells, 1), intersect(this.below, above)));
    for (let i = 0; i < places.length; i += 2) {
      if (
        this.random() > this.keptShare ||
        !contains(outer, Math.floor(places[i] / this.cellNm), Math.floor(places[i + 1] / this.cellNm))
      )
        continue;
      this.kept.push(places[i] / NM_PER_MM, places[i + 1] / NM_PER_MM, zNm / NM_PER_MM);
    }
    if (this.kept.length > 6 * MOST_POINTS) {
      let keeps = false;
      this.kept = this.kept.filter((_, i) => (i % 3 === 0 ? (keeps = this.random() < 0.5) : keeps));
      this.keptShare /= 2;
    }
    this.below = cells;
  }
}
