import { useQuery } from '@tanstack/react-query';
import type { MouseEvent, ReactElement } from 'react';
import { figure, share } from '../../native/wording';
import { api, FIXED } from '../shared/api';
import { ClassMark, styleOf, useClasses } from '../shared/classes';
import { DefectImage } from '../shared/DefectImage';
import { keyOf, showMicrograph, type DefectKey } from '../shared/selection';

export const TILE_PITCH_PX = 116;
const TILE_PX = 110;

interface Props {
  top: number;
  /** The place of the row's first tile in the gallery. */
  first: number;
  keys: DefectKey[];
  chosen: Set<number>;
  showsSuggestions: boolean;
  onChoose: (place: number, event: MouseEvent) => void;
}

export function GalleryRow({ top, first, keys, chosen, showsSuggestions, onChoose }: Props): ReactElement {
  const classes = useClasses();
  const { data: pictures } = useQuery({
    ...api.labels.pictures.queryOptions(keys, { trpc: { abortOnUnmount: true } }),
    ...FIXED,
    structuralSharing: false,
  });
  const { data: verdicts } = useQuery(api.labels.verdicts.queryOptions(keys, { trpc: { abortOnUnmount: true } }));
  return (
    <div className="row" style={{ position: 'absolute', top, gap: TILE_PITCH_PX - TILE_PX }}>
      {keys.map((_, i) => {
        const picture = pictures?.[i];
        const label = verdicts?.[i].label;
        const suggestion = showsSuggestions && !label ? verdicts?.[i].suggestion : null;
        const style = styleOf(classes, (label ?? suggestion)?.class, suggestion?.byStarter);
        const size =
          picture &&
          `${figure(picture.measures.diameter * (picture.umPerPx ?? 1), 2)} ${picture.umPerPx ? 'µm' : 'px'}`;
        const verdict = label ? `labelled ${style.label}` : suggestion ? `suggested ${style.label}` : 'unlabelled';
        return (
          <div
            key={i}
            role="option"
            aria-selected={chosen.has(first + i)}
            aria-label={`${picture?.source ?? ''}, ${size ?? ''}, ${verdict}`}
            title={picture?.source}
            className="tile"
            style={{ width: TILE_PX, height: TILE_PX, borderColor: label ? style.colour : undefined }}
            onClick={(event) => onChoose(first + i, event)}
            onDoubleClick={() => picture?.grey && showMicrograph(picture.micrographId, keyOf(picture))}
          >
            {picture && (
              <DefectImage
                picture={picture}
                size={TILE_PX - 4}
                colour={label || suggestion ? style.colour : undefined}
              />
            )}
            <div className="tile-caption">
              <span>
                {(label ?? suggestion) && <ClassMark style={style} />}{' '}
                {label ? '✓' : suggestion && share(suggestion.confidence, 0)}
              </span>
              <span>{size}</span>
            </div>
          </div>
        );
      })}
    </div>
  );
}
