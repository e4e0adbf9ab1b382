import { Button, NativeSelect, SegmentedControl, Switch, Text } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import { IconTags } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { api, useAppState, useCoreStatus } from '../shared/api';
import { useKeys } from '../shared/keys';
import { useUndo } from '../shared/labelling';
import { choices, Empty, Pending } from '../shared/pieces';
import { select, useSelection } from '../shared/selection';
import { ClassGuide } from './ClassGuide';
import { ExchangeMenu } from './ExchangeMenu';
import { Focus } from './Focus';
import { Gallery } from './Gallery';
import { ProgressStrip } from './ProgressStrip';
import { QUEUE_LABELS, type QueueName } from './use-queue';

export function LabelWorkspace(): ReactElement {
  const dir = useAppState()?.project?.dir ?? '';
  const { data: progress, error } = useQuery(api.labels.progress.queryOptions());
  const [queue, setQueue] = useLocalStorage<QueueName>({
    key: `queue ${dir}`,
    defaultValue: 'informative',
    getInitialValueInEffect: false,
  });
  const [showsSuggestions, setShowsSuggestions] = useLocalStorage({
    key: 'suggestions',
    defaultValue: true,
    getInitialValueInEffect: false,
  });
  const [chosenView, setView] = useState('Focus');
  const [showsGuide, setShowsGuide] = useState(false);
  const sent = useSelection(({ gallery }) => gallery);
  const isSaving = useUndo(({ saving }) => saving > 0);
  const isWorking = useCoreStatus(({ jobs }) => jobs.length > 0);
  useKeys({ s: () => setShowsSuggestions(!showsSuggestions) });
  if (!progress) return <Pending error={error} />;

  const view = sent ? 'Gallery' : chosenView;
  const changeView = (next: string): void => {
    select({ gallery: null });
    setView(next);
  };
  const changeQueue = (next: QueueName): void => {
    changeView('Focus');
    setQueue(next);
  };
  return (
    <>
      <header className="toolbar">
        <h1>Label</h1>
        <SegmentedControl aria-label="View" data={['Focus', 'Gallery']} value={view} onChange={changeView} />
        {view === 'Focus' && (
          <NativeSelect
            aria-label="Queue"
            data={choices({ ...QUEUE_LABELS, review: `${QUEUE_LABELS.review} (${progress.toReview})` })}
            value={queue}
            onChange={({ target }) => {
              changeQueue(target.value as QueueName);
              // Enter and the arrows are for labelling again.
              target.closest('main')?.focus();
            }}
          />
        )}
        <Switch
          label="Suggestions (S)"
          checked={showsSuggestions}
          onChange={({ target }) => setShowsSuggestions(target.checked)}
        />
        <Text className="fill" ta="right" size="xs" c="dimmed">
          {isSaving ? 'Saving…' : 'Every label is saved'}
        </Text>
        <Button variant="default" onClick={() => setShowsGuide(true)}>
          Classes
        </Button>
        <ExchangeMenu />
      </header>
      {progress.defectCount === 0 ? (
        <Empty
          icon={IconTags}
          title={isWorking ? 'Working…' : 'No defects to label yet'}
          actions={<Button onClick={() => select({ workspace: 'Micrographs' })}>Go to Micrographs</Button>}
        >
          Add micrographs first, or import labelled crops from the menu above.
        </Empty>
      ) : view === 'Focus' ? (
        <Focus key={queue} queue={queue} storageKey={`skipped ${queue} ${dir}`} showsSuggestions={showsSuggestions} />
      ) : (
        <Gallery key={sent?.title} sent={sent} showsSuggestions={showsSuggestions} />
      )}
      <ProgressStrip progress={progress} onReview={() => changeQueue('review')} />
      {showsGuide && <ClassGuide onClose={() => setShowsGuide(false)} />}
    </>
  );
}
