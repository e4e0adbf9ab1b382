import { NativeSelect, Stack, Text, Title } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { seededRandom, shuffled } from '../../native/statistics/random';
import { quantile } from '../../native/statistics/summary';
import { ListedDefects } from '../reports/ListedDefects';
import { api } from '../shared/api';
import { Card, Empty, Pending } from '../shared/pieces';
import { FieldReading } from './FieldReading';

const FIELDS_TO_READ = 6;

/** A list of detections cannot show what was missed, so clean-looking fields are read too. */
export function ByEye(): ReactElement {
  const { data, error } = useQuery(api.reports.parts.queryOptions({ scope: null }));
  const [chosen, setChosen] = useState<number>();
  if (!data) return <Pending error={error} />;
  const parts = data.flatMap(({ name, examinedMm2 }, row) => (examinedMm2 === null ? [] : [{ name, row }]));
  const shown = parts.find(({ row }) => row === chosen) ?? parts.at(0);
  if (!shown) return <Empty title="Nothing to check yet">This needs micrographs with a scale.</Empty>;
  return (
    <Stack p="sm" gap="sm" className="fill scroll">
      <NativeSelect
        aria-label="Part"
        w={280}
        data={parts.map(({ name, row }) => ({ value: String(row), label: name }))}
        value={String(shown.row)}
        onChange={({ target }) => setChosen(Number(target.value))}
      />
      <PartByEye key={shown.row} row={shown.row} />
    </Stack>
  );
}

function PartByEye({ row }: { row: number }): ReactElement {
  const { data: part, error } = useQuery(api.reports.part.queryOptions({ source: { scope: null }, row }));
  if (!part) return <Pending error={error} />;
  const usual = quantile(
    part.fields.map(({ porosityPercent }) => porosityPercent),
    0.5,
  );
  const fields = shuffled(
    part.fields.filter(({ porosityPercent }) => porosityPercent <= usual),
    seededRandom(1),
  ).slice(0, FIELDS_TO_READ);
  return (
    <>
      <Card title="The largest defects" note="Each opens in its micrograph, where you can label it.">
        <ListedDefects part={part} defects={part.largest} />
      </Card>
      <Card title="Defects near a limit" note="Limits are set in Reports.">
        <ListedDefects part={part} defects={part.nearLimits} />
      </Card>
      <div>
        <Title order={2} size="sm">
          Clean-looking fields
        </Title>
        <Text size="xs" c="dimmed">
          {fields.length > 0
            ? 'Drawn at random from the cleaner half. What was found is green. Click any defect that is not.'
            : 'No whole field fits into the examined area. Choose smaller fields under Limits, in Reports.'}
        </Text>
      </div>
      <div className="cards">
        {fields.map((field) => (
          <FieldReading key={[field.section, field.box.left, field.box.top].join()} part={part} field={field} />
        ))}
      </div>
    </>
  );
}
