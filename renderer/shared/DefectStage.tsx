import { Checkbox, Stack } from '@mantine/core';
import { useElementSize } from '@mantine/hooks';
import { useState, type ReactElement } from 'react';
import { DefectImage, type DefectPicture } from './DefectImage';
import { useKeys } from './keys';

/** One defect as large as fits, in grey with its surroundings, beside its binary image. */
export function DefectStage({ picture }: { picture: DefectPicture }): ReactElement {
  const { ref, width, height } = useElementSize<HTMLDivElement>();
  const [hasOutline, setHasOutline] = useState(true);
  useKeys({ h: () => setHasOutline(!hasOutline) });
  const side = Math.max(0, Math.floor(Math.min(height - 24, (width - 36) / 1.45)));
  return (
    <div ref={ref} className="stage fill">
      <div className="stage-layer row" style={{ alignItems: 'center', justifyContent: 'center', gap: 12 }}>
        <DefectImage picture={picture} size={side} hasScaleBar colour={hasOutline ? undefined : null} />
        {picture.grey && (
          <Stack gap="xs">
            <DefectImage picture={picture} size={Math.floor(0.45 * side)} isBinary />
            <Checkbox
              label="Outline (H)"
              checked={hasOutline}
              onChange={({ target }) => setHasOutline(target.checked)}
            />
          </Stack>
        )}
      </div>
    </div>
  );
}
