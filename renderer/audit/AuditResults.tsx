import { Button, Group, NativeSelect, SimpleGrid, Stack, Text } from '@mantine/core';
import * as Plot from '@observablehq/plot';
import { IconEyeOff } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useMemo, useState, type ReactElement } from 'react';
import type { AuditScore } from '../../native/quality/audit';
import { count, dateTime, figure, plural, share } from '../../native/wording';
import { api } from '../shared/api';
import { Chart } from '../shared/Chart';
import { styleOf, useClasses } from '../shared/classes';
import { ConfusionMatrix } from '../shared/ConfusionMatrix';
import { Card, Empty, Pending, Stat } from '../shared/pieces';
import { Disagreements } from './Disagreements';
import { DrawDialog } from './DrawDialog';

function CorrectedCounts({ counts, byStarter }: Pick<AuditScore, 'counts'> & { byStarter: boolean }): ReactElement {
  const classes = useClasses();
  const { data, options } = useMemo(() => {
    const rows = counts.map(({ name, predicted, corrected, interval: [low, high] }) => ({
      class: styleOf(classes, name, byStarter).label,
      colour: styleOf(classes, name).colour,
      predicted,
      corrected,
      low,
      high,
    }));
    const marks = [
      Plot.barX(rows, { y: 'class', x: 'corrected', fill: 'colour' }),
      Plot.ruleY(rows, { y: 'class', x1: 'low', x2: 'high', marker: 'tick' }),
      Plot.dot(rows, { y: 'class', x: 'predicted', symbol: 'diamond', r: 4 }),
    ];
    return {
      data: rows.map(({ colour, ...row }) => row),
      options: { marginLeft: 150, marginTop: 8, x: { label: 'Defects' }, y: { label: null }, marks },
    };
  }, [counts, classes, byStarter]);
  return <Chart title="Corrected counts" options={options} data={data} height={50 + 28 * counts.length} />;
}

export function AuditResults(): ReactElement {
  const { data: audits, error } = useQuery(api.audit.list.queryOptions());
  const [chosenId, setChosenId] = useState<number>();
  const [isDrawing, setDrawing] = useState(false);
  if (!audits) return <Pending error={error} />;
  const audit = audits.find(({ id }) => id === chosenId) ?? audits.at(-1);
  const start = <Button onClick={() => setDrawing(true)}>Start a blind audit</Button>;
  const dialog = isDrawing && <DrawDialog firstSeed={audits.length + 1} onClose={() => setDrawing(false)} />;
  if (!audit)
    return (
      <Empty
        icon={IconEyeOff}
        title="How often is the model right here?"
        actions={
          <>
            {start}
            {dialog}
          </>
        }
      >
        Classify a random sample without seeing the predictions. You get the accuracy with an interval, and class counts
        corrected for the errors that you find.
      </Empty>
    );
  const { score } = audit;
  return (
    <Stack p="sm" gap="sm" className="fill scroll">
      <Group gap="xs">
        <NativeSelect
          aria-label="Audit"
          maw={420}
          value={String(audit.id)}
          data={audits.map(({ id, at, builds }) => ({
            value: String(id),
            label: `Audit ${id} of ${builds}, ${dateTime(at)}`,
          }))}
          onChange={({ target }) => setChosenId(Number(target.value))}
        />
        {start}
        {dialog}
      </Group>
      {score ? (
        <>
          <Group gap={48} align="start">
            <Stat
              label="Accuracy"
              value={share(score.accuracy.share)}
              note={`95% interval ${score.accuracy.interval.map((end) => share(end)).join(' to ')}`}
            />
            <Stat label="Kappa against the model" value={figure(score.kappaModel, 2)} note={audit.models.join(', ')} />
            <Stat
              label="Kappa against the first labeller"
              value={figure(score.kappaFirstLabeller, 2)}
              note={`${plural(score.withFirstLabel, 'defect')} had a label`}
            />
            <Stat label="To settle" value={audit.unsettled} />
          </Group>
          <Text size="xs" c="dimmed">
            {plural(score.answered, 'answer')} by {audit.reviewers.join(', ')}, weighted to stand for{' '}
            {count(score.covered)} of {plural(audit.population, 'defect')}. Left out: {score.unsure} unsure, and{' '}
            {count(audit.trained)} that trained the model. Seed {audit.seed}.
          </Text>
          <SimpleGrid cols={2} spacing="sm">
            <Card title="The sample" note="Plain counts. Rare classes were drawn more often than they occur.">
              <ConfusionMatrix
                classes={score.classes}
                confusion={score.confusion}
                corner="Reviewer ↓ Model →"
                hasRates={false}
              />
            </Card>
            <Card title="Corrected counts" note="With 95% intervals, from the settled answers. ◇ is the model’s count.">
              <CorrectedCounts counts={score.counts} byStarter={audit.isByStarter} />
            </Card>
          </SimpleGrid>
        </>
      ) : (
        <Text c="dimmed">This audit has no answers to score.</Text>
      )}
      <Disagreements audit={audit} />
    </Stack>
  );
}
