import { Button, Group, Stack, Text, Title } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { dateTime, plural, share } from '../../native/wording';
import { api, attempt, commands, FIXED, showDone, type Outputs } from '../shared/api';
import { styleOf, useClasses } from '../shared/classes';
import { ConfusionMatrix } from '../shared/ConfusionMatrix';
import { ModelCardFacts } from '../shared/ModelCardFacts';
import { pickSavePath } from '../shared/pick';
import { Card, Stat } from '../shared/pieces';
import { showInGallery } from '../shared/selection';
import { ActivateDialog } from './ActivateDialog';
import { DiagnosticCharts } from './DiagnosticCharts';

type Model = Outputs['models']['list']['models'][number];

async function exportModel({ id, card }: Model): Promise<void> {
  const path = await pickSavePath('Export the model', `${card.name.replace(/[^\p{L}\p{N} ]+/gu, '-')}.json`);
  if (path) await commands.models.export.mutate({ id, path }).then(() => showDone(`Saved ${path}`));
}

export function ModelView({ model, isActive }: { model: Model; isActive: boolean }): ReactElement {
  const styles = useClasses();
  const { data: report } = useQuery({
    ...api.models.report.queryOptions(model.id),
    ...FIXED,
    enabled: model.hasReport,
  });
  const [isActivating, setActivating] = useState(false);
  const openCell = (row: number, column: number): void => {
    const keys = report?.keys?.filter((_, i) => report.labelled[i] === row && report.predicted[i] === column) ?? [];
    showInGallery(
      `Labelled ${styleOf(styles, model.classes[row]).label}, predicted ${styleOf(styles, model.classes[column]).label}`,
      keys,
    );
  };
  return (
    <Stack className="fill scroll" p="sm" gap="sm">
      <Group gap="xs">
        <div className="fill">
          <Title order={2} size="h4">
            {model.title}
          </Title>
          <Text size="xs" c="dimmed">
            {model.origin === 'starter'
              ? 'Comes with PoreLens'
              : `${model.origin === 'trained' ? 'Trained' : 'Imported'} by ${model.person}, ${dateTime(model.at)}`}
            {model.recipe && `, under the recipe ${model.recipe}`}
          </Text>
        </div>
        <Button variant="default" onClick={() => attempt(() => exportModel(model))}>
          Export
        </Button>
        <Button disabled={isActive || model.subject !== 'defects'} onClick={() => setActivating(true)}>
          {isActive ? 'Active' : model.subject === 'defects' ? 'Activate' : 'For tables only'}
        </Button>
      </Group>
      <div className="cards">
        {report && (
          <Card
            title="Validation"
            note={report.keys ? 'Open a cell to see its defects and correct their labels.' : undefined}
          >
            <Group grow mb="xs" align="start">
              <Stat
                label="Accuracy"
                value={share(report.scores.accuracy)}
                note={`95% interval ${report.scores.accuracyInterval.map((end) => share(end)).join(' to ')}`}
              />
              <Stat
                label="Balanced accuracy"
                value={share(report.scores.balancedAccuracy)}
                note={`on ${plural(report.scores.count, 'unseen label')}`}
              />
            </Group>
            <ConfusionMatrix
              classes={model.classes}
              confusion={report.scores.confusion}
              corner="Label ↓  Prediction →"
              onOpen={report.keys ? openCell : undefined}
            />
          </Card>
        )}
        <Card title="Model card">
          <ModelCardFacts card={model.card} />
        </Card>
        {report && <DiagnosticCharts report={report} />}
      </div>
      {isActivating && <ActivateDialog modelId={model.id} title={model.title} onClose={() => setActivating(false)} />}
    </Stack>
  );
}
