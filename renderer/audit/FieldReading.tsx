import { Button, Text } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useMemo, type MouseEvent, type ReactElement } from 'react';
import { TILE_PX } from '../../native/imaging/tile-size';
import { range } from '../../native/statistics/summary';
import { percent, plural } from '../../native/wording';
import type { Part } from '../reports/types';
import { api, FIXED, refresh } from '../shared/api';
import { Card } from '../shared/pieces';

const MOST_SHOWN_PX = 1500;

/** One field with what was found tinted. A click marks a missed defect, or takes a mark off. */
export function FieldReading({
  part,
  field: { section, box, porosityPercent },
}: {
  part: Part;
  field: Part['fields'][number];
}): ReactElement {
  const { analysisId, sha256, name } = part.sections[section];
  const { data: result } = useQuery(api.micrographs.result.queryOptions(analysisId, FIXED));
  const { data: readings } = useQuery(api.audit.readFields.queryOptions());
  const store = useMutation(api.audit.readField.mutationOptions({ onSuccess: refresh }));
  const reading = readings?.find(
    (other) => other.analysisId === analysisId && other.box.left === box.left && other.box.top === box.top,
  );
  const missed = (store.isPending ? store.variables.missed : reading?.missed) ?? [];

  const [width, height] = [box.right - box.left, box.bottom - box.top];
  const level = Math.max(0, Math.ceil(Math.log2(width / MOST_SHOWN_PX)));
  const span = TILE_PX * 2 ** level;
  const tiles = (from: number, to: number): number[] => range(Math.ceil(to / span)).slice(Math.floor(from / span));
  const found = useMemo(() => {
    const runs = result?.defects.runs ?? [];
    const pieces = [];
    for (let i = 0; i < runs.length; i += 3)
      if (runs[i] >= box.top && runs[i] < box.bottom && runs[i + 2] > box.left && runs[i + 1] < box.right)
        pieces.push(`M${runs[i + 1]} ${runs[i]}H${runs[i + 2]}v1H${runs[i + 1]}z`);
    return pieces.join('');
  }, [result, box]);
  const markRadius = width / 40;
  const mark = ({ clientX, clientY, currentTarget }: MouseEvent<SVGSVGElement>): void => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());
    const others = missed.filter(([markX, markY]) => Math.hypot(markX - x, markY - y) > markRadius);
    store.mutate({
      analysisId,
      box,
      missed: others.length < missed.length ? others : [...missed, [Math.round(x), Math.round(y)]],
    });
  };
  return (
    <Card
      title={`Field at ${box.left}, ${box.top}`}
      note={`${name}: ${percent(porosityPercent)} found`}
      actions={
        reading ? (
          <Text size="xs" lh="30px">
            Read by {reading.person}: {plural(missed.length, 'missed defect')}
          </Text>
        ) : (
          <Button variant="default" onClick={() => store.mutate({ analysisId, box, missed: [] })}>
            Nothing missed
          </Button>
        )
      }
    >
      <svg
        role="img"
        aria-label="The field"
        viewBox={`${box.left} ${box.top} ${width} ${height}`}
        style={{ display: 'block', cursor: 'crosshair' }}
        onClick={mark}
      >
        <g transform={`scale(${2 ** level})`}>
          {tiles(box.top, box.bottom).flatMap((row) =>
            tiles(box.left, box.right).map((column) => (
              <image
                key={`${column} ${row}`}
                href={`/tiles/${sha256 ?? ''}/${level}/${column}/${row}`}
                x={column * TILE_PX}
                y={row * TILE_PX}
              />
            )),
          )}
        </g>
        <path d={found} fill="#009e73" opacity={0.75} />
        {missed.map(([x, y]) => (
          <circle
            key={`${x} ${y}`}
            cx={x}
            cy={y}
            r={markRadius}
            fill="none"
            stroke="#e03131"
            strokeWidth={markRadius / 4}
          />
        ))}
      </svg>
    </Card>
  );
}
