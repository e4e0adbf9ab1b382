import { Anchor, Group, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { sum } from '../../native/statistics/summary';
import { count, plural } from '../../native/wording';
import type { Outputs } from '../shared/api';
import { ClassMark, styleOf, useClasses } from '../shared/classes';

export function ProgressStrip({
  progress: { counts, defectCount, toReview, live },
  onReview,
}: {
  progress: Outputs['labels']['progress'];
  onReview: () => void;
}): ReactElement {
  const classes = useClasses();
  const learning =
    live.learnedFrom > 0
      ? `Suggestions have learned from ${plural(live.learnedFrom, 'label')}`
      : 'Suggestions come from the active model';
  return (
    <Group component="section" aria-label="Progress" className="line-top" px="sm" py={5} gap="sm">
      <Text size="xs" fw={600}>
        {count(sum(counts.map((one) => one.count)))} of {count(defectCount)} labelled
      </Text>
      {counts.map((one) => (
        <Text key={one.name} size="xs">
          <ClassMark style={styleOf(classes, one.name)} /> {count(one.count)}
        </Text>
      ))}
      {toReview > 0 && (
        <Anchor component="button" size="xs" onClick={onReview}>
          {count(toReview)} to review
        </Anchor>
      )}
      <Text size="xs" c="dimmed" className="fill" ta="right" truncate>
        {live.failure ?? learning}
        {live.isLearning && '…'}
      </Text>
    </Group>
  );
}
