import { ActionIcon, Alert, Center, Group, Loader, Paper, Stack, Table, Text, Title, Tooltip } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';
import type { ReactElement, ReactNode } from 'react';

/** A screen with nothing on it yet, which says what to do next. */
export function Empty({
  icon: Picture,
  title,
  children,
  actions,
}: {
  icon?: Icon;
  title: string;
  children?: ReactNode;
  actions?: ReactNode;
}): ReactElement {
  return (
    <Center className="fill" p="lg" mih={160}>
      <Stack align="center" gap="xs" maw={500} ta="center">
        {Picture && <Picture size={44} stroke={1.2} aria-hidden />}
        <Title order={2} size="h4">
          {title}
        </Title>
        <Text c="dimmed">{children}</Text>
        {actions && (
          <Group mt="xs" gap="xs" justify="center">
            {actions}
          </Group>
        )}
      </Stack>
    </Center>
  );
}

/** What a query shows until it has an answer. */
export function Pending({ error }: { error?: { message: string } | null }): ReactElement {
  return (
    <Center className="fill" p="lg" mih={120}>
      {error ? (
        <Alert color="yellow" maw={520}>
          {error.message}
        </Alert>
      ) : (
        <Loader size="sm" role="status" aria-label="Loading" />
      )}
    </Center>
  );
}

export function Card({
  title,
  actions,
  note,
  children,
}: {
  title: string;
  actions?: ReactNode;
  note?: ReactNode;
  children: ReactNode;
}): ReactElement {
  return (
    <Paper withBorder p="sm" component="section" aria-label={title} miw={0}>
      <Group justify="space-between" mb={6} gap="xs" wrap="nowrap">
        <Title order={2} size="sm" fw={600}>
          {title}
        </Title>
        {actions}
      </Group>
      {children}
      {note && (
        <Text size="xs" c="dimmed" mt={6}>
          {note}
        </Text>
      )}
    </Paper>
  );
}

export function Stat({ label, value, note }: { label: string; value: ReactNode; note?: ReactNode }): ReactElement {
  return (
    <div role="group" aria-label={label}>
      <Text size="xs" c="dimmed">
        {label}
      </Text>
      <Text fz={24} fw={600} lh={1.2}>
        {value}
      </Text>
      {note && (
        <Text size="xs" c="dimmed">
          {note}
        </Text>
      )}
    </div>
  );
}

export type Fact = [label: string, value: ReactNode, help?: string];

/** Labels with their values. A label with help explains itself on hover or focus. */
export function Facts({ facts, labelWidth }: { facts: Fact[]; labelWidth?: number }): ReactElement {
  return (
    <Table withRowBorders={false} verticalSpacing={2} horizontalSpacing={0}>
      <Table.Tbody>
        {facts.map(([label, value, help]) => (
          <Table.Tr key={label} style={{ verticalAlign: 'top' }}>
            <Table.Th scope="row" fw={400} c="dimmed" pr="sm" w={labelWidth}>
              {help ? (
                <Tooltip label={help}>
                  <span tabIndex={0} style={{ textDecoration: 'underline dotted', textUnderlineOffset: 3 }}>
                    {label}
                  </span>
                </Tooltip>
              ) : (
                label
              )}
            </Table.Th>
            <Table.Td ta={labelWidth ? 'left' : 'right'} style={{ overflowWrap: 'anywhere' }}>
              {value}
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

/** A short table. Columns after the first `textColumns` hold numbers. */
export function SmallTable({
  head,
  rows,
  textColumns = 1,
}: {
  head: ReactNode[];
  rows: ReactNode[][];
  textColumns?: number;
}): ReactElement {
  const align = (column: number): 'left' | 'right' => (column < textColumns ? 'left' : 'right');
  return (
    <Table>
      <Table.Thead>
        <Table.Tr>
          {head.map((cell, column) =>
            cell ? (
              <Table.Th key={column} ta={align(column)}>
                {cell}
              </Table.Th>
            ) : (
              <Table.Td key={column} />
            ),
          )}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map((cells, row) => (
          <Table.Tr key={row}>
            {cells.map((cell, column) => (
              <Table.Td key={column} ta={align(column)}>
                {cell}
              </Table.Td>
            ))}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

export function IconButton({
  icon: Picture,
  label,
  onClick,
  pressed,
  disabled,
}: {
  icon: Icon;
  label: string;
  onClick: () => void;
  pressed?: boolean;
  disabled?: boolean;
}): ReactElement {
  return (
    <Tooltip label={label}>
      <ActionIcon
        size={30}
        variant={pressed ? 'filled' : 'default'}
        aria-label={label}
        aria-pressed={pressed}
        disabled={disabled}
        onClick={onClick}
      >
        <Picture size={17} />
      </ActionIcon>
    </Tooltip>
  );
}

export function Notes({ notes, colour = 'gray' }: { notes: string[]; colour?: string }): ReactElement | null {
  return notes.length === 0 ? null : (
    <Alert color={colour} role="note">
      {notes.map((note) => (
        <Text key={note} size="xs">
          {note}
        </Text>
      ))}
    </Alert>
  );
}

/** The choices of a select, from a record of their labels. */
export function choices(labels: Record<string, string>): { value: string; label: string }[] {
  return Object.entries(labels).map(([value, label]) => ({ value, label }));
}
