import { Button, Group, Progress, Text } from '@mantine/core';
import { IconChecks, IconChevronLeft } from '@tabler/icons-react';
import { useMutation, useQueries, useQuery } from '@tanstack/react-query';
import { useRef, useState, type ReactElement } from 'react';
import { plural } from '../../native/wording';
import { api, commands, FIXED, showError } from '../shared/api';
import { ClassButtons } from '../shared/ClassButtons';
import { DefectStage } from '../shared/DefectStage';
import { FormDialog } from '../shared/FormDialog';
import { useKeys } from '../shared/keys';
import { Empty, IconButton, Pending } from '../shared/pieces';
import { select } from '../shared/selection';

/** Fills the window while an audit runs, since every workspace would give predictions away. */
export function BlindAudit({ auditId }: { auditId: number }): ReactElement {
  const {
    data: stored,
    error,
    isFetchedAfterMount,
  } = useQuery(api.audit.answers.queryOptions(undefined, { ...FIXED, refetchOnMount: 'always' }));
  return stored && isFetchedAfterMount ? <Questions auditId={auditId} stored={stored} /> : <Pending error={error} />;
}

function Questions({ auditId, stored }: { auditId: number; stored: (string | null)[] }): ReactElement {
  const [answers, setAnswers] = useState(stored);
  const [item, setItem] = useState([...stored, null].indexOf(null));
  const [isLeaving, setLeaving] = useState(false);
  const storing = useRef<Promise<unknown>>(Promise.resolve());
  const [{ data: picture, error }] = useQueries({
    // The next one loads while this one is looked at.
    queries: [item, item + 1].map((index) =>
      api.audit.picture.queryOptions({ auditId, item: index }, { ...FIXED, enabled: index < answers.length }),
    ),
  });

  const answer = (name: string | null): void => {
    if (name === null) return;
    const before = answers[item];
    setAnswers(answers.with(item, name));
    setItem(item + 1);
    storing.current = storing.current
      .then(() => commands.audit.answer.mutate({ item, class: name }))
      .catch((cause: unknown) => {
        setAnswers((current) => current.with(item, before));
        setItem(item);
        showError(cause);
      });
  };
  const finish = useMutation({
    mutationFn: async () => {
      await storing.current;
      await commands.audit.finish.mutate();
      select({ workspace: 'Audit' });
    },
  });
  const back = (): void => setItem(Math.max(0, item - 1));
  useKeys({ arrowleft: back });
  const answered = answers.filter(Boolean).length;
  return (
    <main className="column fill">
      <header className="toolbar">
        <h1>Blind audit</h1>
        <Progress w={200} value={(100 * answered) / answers.length} aria-label="Answered" />
        <Text>
          {answered} of {answers.length}
        </Text>
        <Text size="xs" c="dimmed">
          Predictions and labels stay hidden until you finish. You can close the project and go on later.
        </Text>
        <Button ml="auto" variant="default" onClick={() => setLeaving(true)}>
          Finish early
        </Button>
      </header>
      {item === answers.length ? (
        <Empty
          icon={IconChecks}
          title="Every defect has an answer"
          actions={
            <Button loading={finish.isPending} onClick={() => finish.mutate()}>
              Finish and show the result
            </Button>
          }
        >
          Answers cannot be changed afterwards.
        </Empty>
      ) : picture ? (
        <DefectStage picture={picture} />
      ) : (
        <Pending error={error} />
      )}
      <Group p="xs" gap="xs" justify="center" className="line-top">
        <ClassButtons
          current={answers.at(item)}
          canClear={false}
          disabled={item === answers.length || !picture}
          onLabel={answer}
        />
        <IconButton icon={IconChevronLeft} label="Back (←)" disabled={item === 0} onClick={back} />
      </Group>
      {isLeaving && (
        <FormDialog
          title="Finish the audit now?"
          submitLabel="Finish"
          onSubmit={() => finish.mutateAsync()}
          onClose={() => setLeaving(false)}
        >
          It will be scored on {plural(answered, 'answer')}, and cannot be continued.
        </FormDialog>
      )}
    </main>
  );
}
