import { List, Stack } from '@mantine/core';
import type { ReactElement } from 'react';
import type { ModelCard } from '../../main/formats/model-file';
import { share } from '../../native/wording';
import { styleOf, useClasses } from './classes';
import { Facts, type Fact } from './pieces';

export function ModelCardFacts({ card }: { card: ModelCard }): ReactElement {
  const classes = useClasses();
  const { validation } = card;
  const facts: Fact[] = [
    ['Data', card.data],
    ['Credit', card.credit],
    ['Alloy', card.alloy],
    ['Size range', card.sizeRange],
    [
      'Labels',
      Object.entries(card.labelCounts)
        .map(([name, count]) => `${styleOf(classes, name).label}: ${count}`)
        .join(', '),
    ],
    ['Method', `${card.method}; seed ${card.seed}`],
    [
      'Accuracy',
      validation
        ? `${share(validation.accuracy)} (balanced ${share(validation.balancedAccuracy)}), in ${validation.scheme}`
        : 'Not validated',
    ],
  ];
  return (
    <Stack gap="xs">
      <Facts facts={facts.filter(([, value]) => value !== undefined)} labelWidth={90} />
      <List size="xs" spacing={2}>
        {card.limits.map((limit) => (
          <List.Item key={limit}>{limit}</List.Item>
        ))}
      </List>
    </Stack>
  );
}
