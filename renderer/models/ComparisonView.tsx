import { Button, Group, NativeSelect, Stack, Text } from '@mantine/core';
import { IconTable } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { count, plural, share } from '../../native/wording';
import { api, FIXED } from '../shared/api';
import { ClassName, styleOf, useClasses } from '../shared/classes';
import { DefectImage } from '../shared/DefectImage';
import { Card, Empty, Pending, SmallTable } from '../shared/pieces';
import { keyText, showInGallery, type DefectKey } from '../shared/selection';
import { parseFolds, VALIDATIONS } from './TrainDialog';

const MOST_CLUSTERS = 8;

export function ComparisonView(): ReactElement {
  const { data, error } = useQuery(api.models.comparison.queryOptions());
  const compare = useMutation(api.models.compare.mutationOptions());
  const [validation, setValidation] = useState('5');
  if (data === undefined) return <Pending error={error} />;
  const controls = (
    <Group gap="xs">
      <NativeSelect
        aria-label="Validation"
        data={VALIDATIONS}
        value={validation}
        onChange={({ target }) => setValidation(target.value)}
      />
      <Button loading={compare.isPending} onClick={() => compare.mutate({ folds: parseFolds(validation), seed: 1 })}>
        {data ? 'Compare again' : 'Compare'}
      </Button>
    </Group>
  );
  if (!data)
    return (
      <Empty icon={IconTable} title="Compare the paper’s methods on your labels" actions={controls}>
        k-means, DBSCAN, the forest on pixels and the forest on five features, beside the default.
      </Empty>
    );
  return (
    <Stack p="sm" gap="sm">
      <Card
        title="Accuracy, and recall by class"
        actions={controls}
        note={`${plural(data.labelCount, 'label')}, in ${data.scheme}. Clusters are matched to classes on the labels that score them, which flatters them.`}
      >
        <SmallTable
          head={['Method', 'Accuracy', 'Balanced', ...data.classes.map((name) => <ClassName key={name} name={name} />)]}
          rows={data.rows.map(({ method, accuracy, balancedAccuracy, recall }) => [
            method,
            ...[accuracy, balancedAccuracy, ...recall].map((value) => share(value)),
          ])}
        />
      </Card>
      <div className="cards">
        {data.rows.map(
          ({ method, clusters }) =>
            clusters && (
              <Card key={method} title={method}>
                <Stack gap="xs">
                  {clusters.slice(0, MOST_CLUSTERS).map((cluster, i) => (
                    <Cluster key={i} number={i + 1} name={cluster.class} keys={cluster.keys} />
                  ))}
                </Stack>
              </Card>
            ),
        )}
      </div>
    </Stack>
  );
}

function Cluster({ number, name, keys }: { number: number; name: string | null; keys: DefectKey[] }): ReactElement {
  const { data: pictures } = useQuery({ ...api.labels.pictures.queryOptions(keys.slice(0, 5)), ...FIXED });
  const styles = useClasses();
  const title = name === null ? 'Outliers' : `Cluster ${number}, matched to ${styleOf(styles, name).label}`;
  return (
    <div>
      <Text size="xs" mb={2}>
        {title}
      </Text>
      <Group gap={4} h={56} wrap="nowrap">
        {pictures?.map((picture) => (
          <DefectImage key={keyText(picture)} picture={picture} size={56} />
        ))}
        <Button variant="default" ml="auto" aria-label={`Open ${title}`} onClick={() => showInGallery(title, keys)}>
          All {count(keys.length)}
        </Button>
      </Group>
    </div>
  );
}
