import { Button, Group, List, Modal, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { create } from 'zustand';

interface Problem {
  file: string;
  message: string;
}

const useProblems = create<{ summary: string; problems: Problem[] }>(() => ({ summary: '', problems: [] }));
const MOST_SHOWN = 200;

/** Names each file of a batch that was passed over, with its cause. */
export function showProblems(problems: Problem[], summary = 'The rest were done.'): void {
  if (problems.length > 0) useProblems.setState({ problems, summary });
}

export function ProblemsDialog(): ReactElement {
  const { problems, summary } = useProblems();
  const close = (): void => useProblems.setState({ problems: [] });
  return (
    <Modal
      opened={problems.length > 0}
      onClose={close}
      size="lg"
      title={problems.length === 1 ? 'One file was passed over' : `${problems.length} files were passed over`}
    >
      <List size="sm" spacing={6} style={{ overflowWrap: 'anywhere' }}>
        {problems.slice(0, MOST_SHOWN).map(({ file, message }, i) => (
          <List.Item key={i}>
            <b title={file}>{file.split(/[\\/]/).at(-1)}</b>: {message}
          </List.Item>
        ))}
      </List>
      <Group justify="space-between" mt="md">
        <Text c="dimmed">{summary}</Text>
        <Button onClick={close} data-autofocus>
          OK
        </Button>
      </Group>
    </Modal>
  );
}
