import { Group, Stack, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { api, FIXED } from './api';
import { ClassMark, styleOf, useClasses } from './classes';
import { DefectImage } from './DefectImage';
import { keyOf, keyText, type DefectKey } from './selection';

/** Someone who labels faster than this is not reading explanations. */
const LINGER_MS = 500;

/** The measures that decided a prediction, and the nearest examples that people have labelled. */
export function Explanation({
  defect,
  className,
  isLive,
}: {
  defect: DefectKey;
  className: string;
  isLive: boolean;
}): ReactElement | undefined {
  const classes = useClasses();
  const [settled] = useDebouncedValue(keyText(defect), LINGER_MS);
  const { data } = useQuery({
    ...api.labels.explain.queryOptions({ key: keyOf(defect), className, isLive }, { trpc: { abortOnUnmount: true } }),
    ...FIXED,
    gcTime: 0,
    enabled: settled === keyText(defect),
  });
  return (
    data && (
      <Stack gap={4} mt="xs" component="section" aria-label="Explanation">
        {data.why && data.why.reasons.length > 0 && (
          <Text size="xs">
            <b>Why not {styleOf(classes, data.why.rival).label.toLowerCase()}:</b>{' '}
            {data.why.reasons
              .map(
                ({ feature, isHigher }) =>
                  `${isHigher ? 'higher' : 'lower'} ${feature[0].toLowerCase()}${feature.slice(1)}`,
              )
              .join(', ')}
            .
          </Text>
        )}
        {data.nearest.length > 0 && (
          <Text size="xs" fw={700}>
            Nearest labelled examples
          </Text>
        )}
        <Group gap={4}>
          {data.nearest.map(({ picture, class: name }) => (
            <div key={keyText(picture)} style={{ position: 'relative' }} title={picture.source}>
              <DefectImage picture={picture} size={62} colour={styleOf(classes, name).colour} />
              <span style={{ position: 'absolute', top: 2, left: 2 }}>
                <ClassMark style={styleOf(classes, name)} />
              </span>
            </div>
          ))}
        </Group>
      </Stack>
    )
  );
}
