import { Anchor, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { sum } from '../../native/statistics/summary';
import { count, plural } from '../../native/wording';
import { api, commands, FIXED } from '../shared/api';
import { ClassName, styleOf, useClasses } from '../shared/classes';
import { FormDialog } from '../shared/FormDialog';
import { Notes, Pending, SmallTable } from '../shared/pieces';
import { showInGallery } from '../shared/selection';

export function ActivateDialog({
  modelId,
  title,
  onClose,
}: {
  modelId: number;
  title: string;
  onClose: () => void;
}): ReactElement {
  const styles = useClasses();
  const { data, error } = useQuery({ ...api.models.previewActivation.queryOptions(modelId), ...FIXED, gcTime: 0 });
  return (
    <FormDialog
      title={`Activate ${title}`}
      submitLabel="Activate this model"
      size={560}
      canSubmit={data !== undefined}
      onSubmit={() => commands.models.activate.mutate(modelId)}
      onClose={onClose}
    >
      {!data ? (
        <Pending error={error} />
      ) : (
        <>
          <Text>
            {count(sum(data.changes.map((change) => change.count)))} of {plural(data.unlabelled, 'prediction')} would
            change. People’s labels and signed results stay as they are.
          </Text>
          {data.changes.some(({ to }) => to === null) && (
            <Notes
              colour="yellow"
              notes={['This model needs a scale. Micrographs without one would lose their classes until you set it.']}
            />
          )}
          {data.changes.length > 0 && (
            <SmallTable
              textColumns={2}
              head={['Now', 'Would be', 'Defects']}
              rows={data.changes.map(({ from, to, examples, count: amount }) => [
                <ClassName key="from" name={from} />,
                <ClassName key="to" name={to} />,
                <Anchor
                  key="see"
                  component="button"
                  type="button"
                  size="xs"
                  onClick={() =>
                    showInGallery(`Now ${styleOf(styles, from).label}, would be ${styleOf(styles, to).label}`, examples)
                  }
                >
                  {count(amount)}
                </Anchor>,
              ])}
            />
          )}
        </>
      )}
    </FormDialog>
  );
}
