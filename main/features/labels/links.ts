import type { Shapes } from '../../../native/imaging/components';
import { matchPlaces } from '../../../native/imaging/place-matching';
import type { Writer } from '../../store/project';
import type { LabelRow } from '../../store/tables';

/** Records where labels that were made on other segmentations of a micrograph fall in this one. */
export function linkLabels(writer: Writer, labels: readonly LabelRow[], analysisId: number, defects: Shapes): void {
  const placed = labels.flatMap(({ id, place }) => (place ? [{ id, place }] : []));
  if (placed.length === 0) return;
  const matches = matchPlaces(
    placed.map(({ place }) => place),
    defects,
  );
  writer.add('labelLinks', { analysisId, links: matches.map((match, i) => ({ labelId: placed[i].id, ...match })) });
}
