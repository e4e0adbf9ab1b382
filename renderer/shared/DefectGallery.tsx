import { Group, Text, UnstyledButton } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { api, FIXED } from './api';
import { DefectImage } from './DefectImage';
import { Pending } from './pieces';
import { keyOf, keyText, showMicrograph, type DefectKey } from './selection';

const TILE_PX = 124;

/** A few defects with captions. Each opens in its micrograph. */
export function DefectGallery<Defect extends DefectKey>({
  defects,
  caption,
}: {
  defects: Defect[];
  caption: (defect: Defect) => ReactNode;
}): ReactElement {
  const { data: pictures, error } = useQuery(api.labels.pictures.queryOptions(defects.map(keyOf), FIXED));
  if (!pictures) return <Pending error={error} />;
  return (
    <Group gap="xs" align="start">
      {pictures.map((picture, i) => (
        <UnstyledButton
          key={keyText(picture)}
          w={TILE_PX}
          title={`Show #${picture.index + 1} in ${picture.source}`}
          onClick={() => showMicrograph(picture.micrographId, keyOf(picture))}
        >
          <DefectImage picture={picture} size={TILE_PX} />
          <Text size="xs" mt={2}>
            {caption(defects[i])}
          </Text>
        </UnstyledButton>
      ))}
      {defects.length === 0 && <Text c="dimmed">None.</Text>}
    </Group>
  );
}
