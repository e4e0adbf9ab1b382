import { Anchor, Modal, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { Check } from '../../native/quality/acceptance';
import { count, figure, percent, pixelSize } from '../../native/wording';
import { Card, Facts } from '../shared/pieces';
import { select, showMicrograph } from '../shared/selection';
import { ListedDefects } from './ListedDefects';
import type { Part } from './types';

export type Traced = Pick<Check, 'title' | 'method'>;

/** Everything that one figure rests on, as it was when the figure was made. */
export function TraceDialog({
  part,
  traced: { title, method },
  onClose,
}: {
  part: Part;
  traced: Traced;
  onClose: () => void;
}): ReactElement {
  const people = (names: string[]): string => names.join(', ') || 'Nobody';
  return (
    <Modal opened onClose={onClose} title={`${title} of ${part.name}: where it comes from`} size={880}>
      <Stack gap="sm">
        {method === 'Sections' && (
          <>
            <Text c="dimmed">The largest defects behind it. Each opens in its micrograph.</Text>
            <ListedDefects
              part={part}
              defects={(title.includes('lack of fusion') ? part.largestLackOfFusion : part.largest).slice(0, 6)}
            />
            {part.sections.map(
              ({ name, micrographId, summary, sha256, scale, recipe, model, labellers, overrides, analysisId }) => (
                <Card
                  key={micrographId}
                  title={name}
                  actions={
                    <Anchor component="button" size="xs" onClick={() => showMicrograph(micrographId)}>
                      Open the micrograph
                    </Anchor>
                  }
                >
                  <Facts
                    labelWidth={110}
                    facts={[
                      [
                        'Measured',
                        `${percent(summary.porosityPercent)} in ${count(summary.defectCount)} defects over ${count(summary.examinedPx)} pixels (analysis ${analysisId})`,
                      ],
                      ['SHA-256', sha256],
                      ['Scale', scale ? `${pixelSize(scale.umPerPx)} (${scale.origin})` : 'None'],
                      ['Recipe', recipe],
                      ['Model', model ?? 'None'],
                      ['Labelled by', people(labellers)],
                      ['By hand', overrides.join(' ') || 'Nothing'],
                    ]}
                  />
                </Card>
              ),
            )}
          </>
        )}
        {method === 'CT' &&
          part.scans.map(({ scanId, name, summary, sha256, typedBy, labellers }) => (
            <Card
              key={scanId}
              title={name}
              actions={
                <Anchor component="button" size="xs" onClick={() => select({ workspace: 'CT', scanId, pore: null })}>
                  Open the scan
                </Anchor>
              }
            >
              <Facts
                labelWidth={110}
                facts={[
                  ['Measured', `${count(summary.count)} pores (${summary.source})`],
                  ['SHA-256', sha256],
                  ['Voxel', summary.voxelUm ? `${figure(summary.voxelUm)} µm` : 'Not known'],
                  ['Typed by', typedBy],
                  ['Labelled by', people(labellers)],
                ]}
              />
            </Card>
          ))}
      </Stack>
    </Modal>
  );
}
