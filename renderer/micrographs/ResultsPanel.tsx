import { Alert, Anchor, Button, Group, Modal, Stack, Text } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { count, figure, percent, pixelSize } from '../../native/wording';
import { attempt } from '../shared/api';
import { ClassName } from '../shared/classes';
import { ModelCardFacts } from '../shared/ModelCardFacts';
import { Facts, Notes, SmallTable, Stat, type Fact } from '../shared/pieces';
import { PartSelect } from '../shared/PartSelect';
import { remove } from '../shared/removal';
import { adjust } from './actions';
import type { Micrograph } from './types';

const ORIGINS = { file: 'From the file', preset: 'Preset', line: 'Line drawn', typed: 'Typed' };

export function ResultsPanel({
  micrograph,
  onSetScale,
  onSetThreshold,
}: {
  micrograph: Micrograph;
  onSetScale: () => void;
  onSetThreshold?: () => void;
}): ReactElement {
  const { id, name, summary, scale, totals, model, porosityPercent, adjustments } = micrograph;
  const [showsCard, setShowsCard] = useState(false);
  const band = summary.porosityBand;
  const link = (text: string, onClick: () => void): ReactElement => (
    <Anchor component="button" size="xs" onClick={onClick}>
      {text}
    </Anchor>
  );
  const smallestPx = summary.smallestDefectPx;

  const facts: (Fact | false | null)[] = [
    porosityPercent !== summary.porosityPercent && [
      'With artefacts',
      percent(summary.porosityPercent),
      'The porosity before the areas that people labelled as artefacts were taken out.',
    ],
    band && [
      'Threshold sensitivity',
      `${percent(band[0])} to ${percent(band[1])}`,
      'The porosity with the threshold lower and higher by 10% of the metal’s grey.',
    ],
    ['Area examined', scale ? `${figure(micrograph.examinedMm2)} mm²` : `${count(summary.examinedPx)} px`],
    [
      'Smallest defect',
      scale
        ? `${figure(2 * scale.umPerPx * Math.sqrt((smallestPx * scale.aspect) / Math.PI), 2)} µm`
        : `${smallestPx} px`,
      'The equivalent diameter of the smallest defect that the recipe keeps.',
    ],
    scale && [
      'Scale',
      <>
        {pixelSize(scale.umPerPx)}
        {scale.aspect !== 1 && ` across, ${pixelSize(scale.umPerPx * scale.aspect)} down`} {link('Change', onSetScale)}
      </>,
    ],
    scale && ['Scale’s origin', `${ORIGINS[scale.origin]}${scale.detail && `: ${scale.detail}`}`],
    ['Image', `${count(micrograph.width)} × ${count(micrograph.height)} px`],
    ['Recipe', micrograph.recipe],
    adjustments.threshold !== null && ['Threshold', 'Set by a person'],
    adjustments.region && ['Region', <>Drawn {link('Clear', () => attempt(() => adjust([id], { region: null })))}</>],
    adjustments.exclusions.length > 0 && [
      'Exclusions',
      <>
        {adjustments.exclusions.length} drawn{' '}
        {link('Clear the last', () => attempt(() => adjust([id], { exclusions: adjustments.exclusions.slice(0, -1) })))}
      </>,
    ],
    model && ['Model', link(model.title, () => setShowsCard(true))],
  ];
  return (
    <Stack gap="sm">
      <Text fw={600} style={{ overflowWrap: 'anywhere' }}>
        {name}
      </Text>
      {porosityPercent === null ? (
        <Alert color="yellow" role="note">
          <Text size="xs">{summary.notes[0]}</Text>
          {onSetThreshold && (
            <Button mt="xs" variant="default" onClick={onSetThreshold}>
              Set the threshold
            </Button>
          )}
        </Alert>
      ) : (
        <Group grow>
          <Stat label="Porosity" value={percent(porosityPercent)} />
          <Stat label="Relative density" value={percent(100 - porosityPercent)} />
        </Group>
      )}
      {!scale && (
        <Alert color="blue" role="note">
          <Text size="xs">This file states no scale. Sizes in µm{model ? '' : ' and defect classes'} need one.</Text>
          <Button mt="xs" onClick={onSetScale}>
            Set the scale
          </Button>
        </Alert>
      )}
      {totals.length > 0 && (
        <SmallTable
          head={['Class', 'Count', 'Area']}
          rows={totals.map((total) => [
            <ClassName key="class" name={total.name} byStarter={model?.isStarter} />,
            count(total.count),
            percent((100 * total.areaPx) / summary.examinedPx),
          ])}
        />
      )}
      <Facts facts={facts.filter((fact) => fact !== false && fact !== null)} />
      <PartSelect table="micrographs" id={id} partId={micrograph.partId} />
      <Notes notes={summary.notes.filter((note) => !/^(No porosity|The file states no scale)/.test(note))} />
      <Button variant="default" onClick={() => attempt(() => remove('micrographs', id, name))}>
        Remove from the project
      </Button>
      {model && (
        <Modal opened={showsCard} onClose={() => setShowsCard(false)} title={model.title} size="lg">
          <ModelCardFacts card={model.card} />
        </Modal>
      )}
    </Stack>
  );
}
