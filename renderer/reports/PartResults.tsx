import { Anchor, Badge, Stack, Text, Title } from '@mantine/core';
import * as Plot from '@observablehq/plot';
import { useMemo, useState, type ReactElement } from 'react';
import { inUnit, measuredText, VERDICTS, type Verdict } from '../../native/quality/acceptance';
import type { Extremes } from '../../native/quality/field-statistics';
import { figure, percent, plural } from '../../native/wording';
import { Chart } from '../shared/Chart';
import { Card, Facts, SmallTable } from '../shared/pieces';
import { TraceDialog, type Traced } from './TraceDialog';
import type { Part } from './types';

const COLOURS: Record<Verdict, string> = { pass: '#087f5b', close: '#ffd43b', fail: '#c92a2a', unknown: '#495057' };

export function VerdictBadge({ verdict }: { verdict: Verdict }): ReactElement {
  return (
    <Badge color={COLOURS[verdict]} autoContrast tt="none" miw="max-content">
      {VERDICTS[verdict]}
    </Badge>
  );
}

function GumbelChart({ extremes: { points, fit } }: { extremes: Extremes }): ReactElement {
  const options = useMemo(
    () => ({
      x: { label: 'Largest √area in a field (µm)' },
      y: { label: 'Reduced variate', grid: true },
      marks: [
        Plot.line(points, {
          x: ({ y }: Extremes['points'][number]) => fit.location + fit.scale * y,
          y: 'y',
          stroke: '#d55e00',
        }),
        Plot.dot(points, { x: 'sqrtAreaUm', y: 'y', stroke: '#56b4e9' }),
      ],
    }),
    [points, fit],
  );
  return <Chart title="Gumbel plot" options={options} data={points} height={200} />;
}

export function PartResults({ part }: { part: Part }): ReactElement {
  const [traced, setTraced] = useState<Traced>();
  const { extremes, checks, fields } = part;
  const link = (text: string, to: Traced): ReactElement => (
    <Anchor
      component="button"
      fz="inherit"
      ta="inherit"
      aria-label={`Trace ${to.title}: ${text}`}
      onClick={() => setTraced(to)}
    >
      {text}
    </Anchor>
  );
  const span = (interval: number[] | null): string => interval?.map(percent).join(' to ') ?? '–';
  return (
    <Stack p="sm" gap="sm" className="fill scroll" component="section" aria-label="Results">
      <Title order={2} size="h4">
        {part.name} <VerdictBadge verdict={part.verdict} />
      </Title>
      <Card title="Limits" note={checks.length > 0 && 'A figure’s range is in brackets. Click a figure to trace it.'}>
        {checks.length === 0 ? (
          <Text c="dimmed">Choose Limits above to have each part judged.</Text>
        ) : (
          <SmallTable
            textColumns={5}
            head={['Limit on', 'From', 'At most', 'Found', 'Verdict']}
            rows={checks.map((check, i) => [
              check.title,
              check.method,
              inUnit(check.limit, check.unit),
              link(measuredText(check.measured, check.unit), check),
              <VerdictBadge key={i} verdict={check.verdict} />,
            ])}
          />
        )}
      </Card>
      <div className="cards">
        {part.sections.length > 0 && (
          <>
            <Card title="Sections">
              <Facts
                facts={[
                  [
                    'Porosity',
                    link(typeof part.porosity === 'string' ? part.porosity : percent(part.porosity.value), {
                      title: 'Porosity',
                      method: 'Sections',
                    }),
                  ],
                  ['Threshold band', span(part.thresholdBand), 'The porosity at a lower and a higher threshold.'],
                  [
                    fields.length > 1 ? `Between ${plural(fields.length, 'field')}` : 'Between fields',
                    part.fieldInterval ? span(part.fieldInterval) : 'Needs two whole fields',
                    'The 95% interval of the mean of whole fields, calculated after ASTM E1245.',
                  ],
                  ['Area examined', `${figure(part.examinedMm2)} mm²`],
                  ['Smallest detectable', `${figure(part.smallestUm)} µm`],
                  [
                    'Largest defect',
                    link(`${figure(part.largest.at(0)?.sizeUm)} µm`, { title: 'Largest defect', method: 'Sections' }),
                    'By its largest Feret diameter.',
                  ],
                ]}
              />
            </Card>
            <Card title="The largest defect to expect" note="Calculated after ASTM E2283.">
              {typeof extremes === 'string' ? (
                <Text c="dimmed">{extremes}</Text>
              ) : (
                <>
                  <Facts
                    facts={[
                      [
                        `√area in ${extremes.reference}`,
                        link(measuredText(extremes.expectedUm, 'µm'), { title: 'Expected size', method: 'Sections' }),
                      ],
                      [
                        'Fatigue limit',
                        extremes.fatigue
                          ? `${figure(extremes.fatigue.surfaceMpa)} MPa at the surface, ${figure(extremes.fatigue.insideMpa)} inside`
                          : 'Give a hardness under Limits',
                        'Murakami’s estimate, for a defect of that size.',
                      ],
                    ]}
                  />
                  <GumbelChart extremes={extremes} />
                </>
              )}
            </Card>
          </>
        )}
        {part.scans.map(({ scanId, name, summary }, i) => (
          <Card key={scanId} title={`CT: ${name}`}>
            <Facts
              facts={[
                ['Pores', link(figure(summary.count, 1), { title: 'Pores', method: 'CT' })],
                ['Porosity', percent(summary.porosityPercent)],
                ['Largest pore', `${figure(part.largestPoresUm[i])} µm`, 'By its equivalent diameter.'],
              ]}
            />
          </Card>
        ))}
      </div>
      {traced && <TraceDialog part={part} traced={traced} onClose={() => setTraced(undefined)} />}
    </Stack>
  );
}
