import { Badge, Button, CloseButton, Group, Progress, Text, useMantineColorScheme } from '@mantine/core';
import { IconKeyboard, IconMoon, IconSun, IconUser } from '@tabler/icons-react';
import { useState, type ReactElement } from 'react';
import { attempt, commands, useCoreStatus, type Outputs } from '../shared/api';
import { PromptDialog } from '../shared/PromptDialog';
import { closeProject, showBackups } from './project-actions';
import { showHelp } from './dialogs';

const QUIET = {
  variant: 'subtle',
  color: 'gray',
  c: 'var(--mantine-color-text)',
  size: 'compact-xs',
  fw: 400,
} as const;

function timeLeft(seconds: number): string {
  return seconds < 90 ? `${Math.ceil(seconds)} s left` : `${Math.round(seconds / 60)} min left`;
}

export function StatusBar({ state: { project, person } }: { state: Outputs['app']['state'] }): ReactElement {
  const { jobs, isConnected } = useCoreStatus();
  const { colorScheme, toggleColorScheme } = useMantineColorScheme();
  const [isNaming, setNaming] = useState(false);
  return (
    <Group component="footer" className="line-top" h={30} px="xs" gap="xs" wrap="nowrap" style={{ flex: 'none' }}>
      {project && (
        <>
          <Text size="xs" fw={600} title={project.dir} truncate maw={260}>
            {project.name}
          </Text>
          {project.isSimulated && (
            <Badge size="xs" color="yellow.4" c="black" style={{ flex: 'none' }}>
              Simulated data
            </Badge>
          )}
          <Button {...QUIET} onClick={() => attempt(closeProject)}>
            Close project
          </Button>
        </>
      )}
      <Group className="fill" justify="center" wrap="nowrap" role="status" aria-label="Running jobs">
        {!isConnected && (
          <Text size="xs" c="var(--mantine-color-error)">
            PoreLens has stopped. Everything that you did is saved. Start it again to go on.
          </Text>
        )}
        {jobs.slice(0, 2).map(({ id, title, detail, done, total, secondsLeft }) => (
          <Group key={id} gap={6} wrap="nowrap" miw={0}>
            <Text size="xs" truncate>
              {detail ?? title}
              {secondsLeft !== null && ` · ${timeLeft(secondsLeft)}`}
            </Text>
            <Progress
              w={110}
              size="sm"
              aria-label={title}
              value={done > 0 ? (100 * done) / total : 100}
              animated={done === 0}
              style={{ flex: 'none' }}
            />
            <CloseButton
              size="sm"
              aria-label={`Cancel: ${title}`}
              onClick={() => attempt(() => commands.app.cancelJob.mutate(id))}
            />
          </Group>
        ))}
        {jobs.length > 2 && <Text size="xs">and {jobs.length - 2} more</Text>}
      </Group>
      <Button {...QUIET} onClick={() => attempt(showBackups)}>
        Restore a backup
      </Button>
      <Button
        {...QUIET}
        leftSection={<IconUser size={14} />}
        aria-label={`Working as ${person}`}
        onClick={() => setNaming(true)}
      >
        {person}
      </Button>
      <Button {...QUIET} leftSection={<IconKeyboard size={14} />} onClick={showHelp}>
        Help
      </Button>
      <Button
        {...QUIET}
        leftSection={colorScheme === 'dark' ? <IconSun size={14} /> : <IconMoon size={14} />}
        onClick={toggleColorScheme}
      >
        {colorScheme === 'dark' ? 'Light' : 'Dark'}
      </Button>
      {isNaming && (
        <PromptDialog
          title="Who is working?"
          label="Your name"
          description="It is stored with every label and change. A typed name is not authentication."
          submitLabel="Use this name"
          initial={person}
          onSubmit={(name) => commands.app.setPerson.mutate(name)}
          onClose={() => setNaming(false)}
        />
      )}
    </Group>
  );
}
