import { Anchor, Group, MultiSelect, SimpleGrid, Stack, UnstyledButton } from '@mantine/core';
import * as Plot from '@observablehq/plot';
import { useQuery } from '@tanstack/react-query';
import { useMemo, useState, type ReactElement } from 'react';
import { PARAMETER_NAMES, parameterTitle } from '../../native/process/parameters';
import { figure, percent, plural } from '../../native/wording';
import { api, STEADY } from '../shared/api';
import { Chart } from '../shared/Chart';
import { styleOf, useClasses } from '../shared/classes';
import { Card, Facts, type Fact } from '../shared/pieces';
import { select, showMicrograph } from '../shared/selection';
import type { Part } from './types';

const COLOURS = ['#339af0', '#e69f00', '#cc79a7', '#009e73'];

export function SideBySide({ parts }: { parts: Part[] }): ReactElement {
  const classes = useClasses();
  const [ids, setIds] = useState(() => {
    const ranked = parts
      .filter(({ porosityPercent }) => porosityPercent !== null)
      .sort((a, b) => (a.porosityPercent ?? 0) - (b.porosityPercent ?? 0));
    return [...new Set([ranked.at(0), ranked.at(ranked.length >> 1), ranked.at(-1)].flatMap((part) => part?.id ?? []))];
  });
  const shown = useMemo(() => ids.flatMap((id) => parts.find((part) => part.id === id) ?? []), [ids, parts]);
  const { data: bins } = useQuery({ ...api.builds.sizes.queryOptions(shown.map(({ id }) => id)), ...STEADY });
  const sizes = useMemo(() => {
    const data = (bins ?? []).flatMap(({ from, to, group, count }) =>
      shown[group]
        ? [
            {
              part: shown[group].name,
              diameterUm: Math.sqrt(from * to),
              perMm2: count / (shown[group].examinedMm2 ?? NaN),
            },
          ]
        : [],
    );
    const options: Plot.PlotOptions = {
      x: { type: 'log', label: 'Equivalent diameter (µm)', tickFormat: '~g' },
      y: { label: 'Defects per mm²', grid: true, zero: true },
      color: { domain: shown.map(({ name }) => name), range: COLOURS },
      marks: [Plot.line(data, { x: 'diameterUm', y: 'perMm2', stroke: 'part', marker: true, tip: true })],
    };
    return { data, options };
  }, [bins, shown]);

  const factsOf = (part: Part): Fact[] => [
    ['Porosity', <b key="porosity">{percent(part.porosityPercent)}</b>],
    ...part.classes
      .toSorted((a, b) => a.name.localeCompare(b.name))
      .map(({ name, areaPercent }): Fact => [styleOf(classes, name, part.isByStarter).label, percent(areaPercent)]),
    ...PARAMETER_NAMES.filter((name) => part.parameters[name] !== undefined).map((name): Fact => [
      parameterTitle(name),
      figure(part.parameters[name]),
    ]),
    ...part.scans.map(({ id, name, count, porosityPercent }): Fact => [
      `CT: ${name}`,
      <Anchor key={id} component="button" size="xs" onClick={() => select({ workspace: 'CT', scanId: id, pore: null })}>
        {porosityPercent === null ? plural(count, 'pore') : percent(porosityPercent)}
      </Anchor>,
    ]),
  ];
  return (
    <Stack p="sm" gap="sm">
      <MultiSelect
        label="Parts to compare (at first the best, the middle and the worst)"
        searchable
        maxValues={COLOURS.length}
        limit={60}
        data={parts.map(({ id, name }) => ({ value: String(id), label: name }))}
        value={shown.map(({ id }) => String(id))}
        onChange={(values) => setIds(values.map(Number))}
      />
      <SimpleGrid cols={Math.max(2, shown.length)} spacing="sm">
        {shown.map((part) => (
          <Card key={part.id} title={part.name}>
            <Group gap={4} mb={6} h={100} style={{ overflow: 'hidden' }}>
              {part.micrographs.slice(0, 6).map(({ id, name, sha256 }) => (
                <UnstyledButton key={id} onClick={() => showMicrograph(id)}>
                  <img src={`/thumbnails/${sha256}`} alt={name} height={100} />
                </UnstyledButton>
              ))}
            </Group>
            <Facts facts={factsOf(part)} />
          </Card>
        ))}
      </SimpleGrid>
      {sizes.data.length > 0 && (
        <Card title="Size distributions">
          <Chart title="Size distributions" {...sizes} />
        </Card>
      )}
    </Stack>
  );
}
