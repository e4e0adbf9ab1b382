import { Alert, Anchor, Button, Group, Stack, Text } from '@mantine/core';
import {
  IconArrowBackUp,
  IconArrowForwardUp,
  IconChecks,
  IconChevronLeft,
  IconChevronRight,
} from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { plural, share } from '../../native/wording';
import { showError } from '../shared/api';
import { ClassButtons } from '../shared/ClassButtons';
import { ClassName } from '../shared/classes';
import { DefectStage } from '../shared/DefectStage';
import { Explanation } from '../shared/Explanation';
import { useKeys } from '../shared/keys';
import { labelDefects, useUndo, useUndoKeys } from '../shared/labelling';
import { MAIN_MEASURES, measureFacts } from '../shared/measure-facts';
import { Empty, Facts, IconButton, Pending } from '../shared/pieces';
import { keyOf, keyText, showMicrograph, type DefectKey } from '../shared/selection';
import { LostLabels } from './LostLabels';
import { useQueue, type Item, type QueueName } from './use-queue';

const EMPTY: Partial<Record<QueueName, string>> = {
  unfamiliar: 'No unlabelled defect lies outside what the model has seen.',
  mislabelled: 'No label disagrees with the others. This needs labels of two classes.',
  review: 'No labelled defect has split, merged or changed, and no colleague’s label is in conflict.',
};

interface Note {
  key: DefectKey;
  before: string | null;
  after: string | null;
}

export function Focus({
  queue: name,
  storageKey,
  showsSuggestions,
}: {
  queue: QueueName;
  storageKey: string;
  showsSuggestions: boolean;
}): ReactElement {
  const queue = useQueue(name, storageKey);
  const { item } = queue;
  const suggestion = showsSuggestions ? (item?.verdict.suggestion?.class ?? null) : null;
  const [canUndo, canRedo] = [useUndo(({ done }) => done.length > 0), useUndo(({ undone }) => undone.length > 0)];
  const { undo, redo } = useUndoKeys((moved, isUndone) => {
    const note = moved as Note | undefined;
    if (note) queue.mark(note.key, isUndone ? note.before : note.after, isUndone ? 'to' : 'past');
  });

  const label = (after: string | null): void => {
    if (!item) return;
    const note: Note = { key: keyOf(item.picture), before: item.verdict.label?.class ?? null, after };
    queue.mark(note.key, after, after === null ? 'to' : 'past');
    labelDefects([{ ...note.key, suggestion }], after, name, note).catch((error: unknown) => {
      // Back to the defect, so that a label that was not stored never looks as if it had been.
      queue.mark(note.key, note.before, 'to');
      showError(error);
    });
  };
  const jump = item?.picture.grey ? () => showMicrograph(item.picture.micrographId, keyOf(item.picture)) : undefined;
  useKeys({
    arrowleft: () => queue.step(-1),
    arrowright: () => queue.skip(),
    enter: suggestion ? () => label(suggestion) : undefined,
    j: jump,
  });

  return (
    <div className="row fill">
      <div className="column fill">
        {item ? (
          <DefectStage picture={item.picture} />
        ) : queue.isFinished ? (
          <Empty
            icon={IconChecks}
            title="This queue is empty"
            actions={
              queue.skipped > 0 && (
                <Button onClick={() => queue.unskip()}>Bring back {plural(queue.skipped, 'skipped defect')}</Button>
              )
            }
          >
            {EMPTY[name] ?? 'Every defect has a label. Train a model in the Models workspace.'}
          </Empty>
        ) : (
          <Pending error={queue.error === null ? null : { message: queue.error }} />
        )}
        <Group p="xs" gap="xs" justify="center" className="line-top">
          <ClassButtons current={item?.verdict.label?.class} disabled={!item} onLabel={label} />
          <Group gap={4}>
            <IconButton icon={IconChevronLeft} label="Back (←)" onClick={() => queue.step(-1)} />
            <IconButton icon={IconChevronRight} label="Skip (→)" disabled={!item} onClick={() => queue.skip()} />
            <IconButton icon={IconArrowBackUp} label="Undo (Ctrl+Z)" disabled={!canUndo} onClick={undo} />
            <IconButton icon={IconArrowForwardUp} label="Redo (Ctrl+Y)" disabled={!canRedo} onClick={redo} />
          </Group>
        </Group>
      </div>
      <Stack
        component="aside"
        aria-label="Defect"
        data-defect={item && keyText(item.picture)}
        w={290}
        p="sm"
        gap="xs"
        className="line-left scroll"
        style={{ flex: 'none' }}
      >
        {item && <Details item={item} showsSuggestions={showsSuggestions} onJump={jump} />}
        {name === 'review' && <LostLabels />}
      </Stack>
    </div>
  );
}

function Details({
  item: { picture, verdict, reason },
  showsSuggestions,
  onJump,
}: {
  item: Item;
  showsSuggestions: boolean;
  onJump?: () => void;
}): ReactElement {
  const { label, suggestion } = verdict;
  return (
    <>
      <div>
        <Text fw={600} truncate title={picture.source}>
          #{picture.index + 1} of {picture.source}
        </Text>
        {onJump && (
          <Anchor component="button" size="xs" onClick={onJump}>
            Show it in the micrograph (J)
          </Anchor>
        )}
      </div>
      {reason && (
        <Alert color="yellow" role="note">
          <Text size="xs">{reason.replaceAll('_', ' ')}</Text>
        </Alert>
      )}
      {label && (
        <Text>
          Labelled{' '}
          <b>
            <ClassName name={label.class} />
          </b>{' '}
          by {label.person}
        </Text>
      )}
      {showsSuggestions && suggestion && (
        <div>
          <Text size="xs" c="dimmed">
            Suggestion (Enter accepts it)
          </Text>
          <Text fw={600}>
            <ClassName name={suggestion.class} byStarter={suggestion.byStarter} /> {share(suggestion.confidence, 0)}
          </Text>
          {suggestion.flag && (
            <Text size="xs" c="dimmed">
              ⚑ {suggestion.flag}
            </Text>
          )}
        </div>
      )}
      <Facts
        facts={measureFacts(
          MAIN_MEASURES.filter((measure) => measure !== 'sqrtArea' && measure !== 'feretMin'),
          (measure) => picture.measures[measure],
          picture.umPerPx,
        )}
      />
      {picture.touchesEdge && (
        <Text size="xs" c="dimmed">
          Cut by the edge of the region.
        </Text>
      )}
      {showsSuggestions && suggestion && <Explanation defect={picture} className={suggestion.class} isLive />}
    </>
  );
}
