import { Alert, Button, Text, TextInput } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useMemo, useState, type ReactElement } from 'react';
import { dateTime, plural } from '../../native/wording';
import { api, STEADY } from '../shared/api';
import { DataTable, type Column } from '../shared/DataTable';
import { Pending } from '../shared/pieces';

export function HistoryView(): ReactElement {
  const [words, setWords] = useState('');
  const { data, error } = useQuery(api.history.search.queryOptions(words, STEADY));
  const { data: check, mutate: verify, isPending } = useMutation(api.history.verify.mutationOptions());
  const columns = useMemo((): Column[] => {
    const entries = data?.entries ?? [];
    return [
      { title: 'Entry', width: '70px', value: (i) => entries[i].id, show: (i) => entries[i].id },
      { title: 'When', width: '140px', isText: true, value: (i) => dateTime(entries[i].at) },
      { title: 'Who', width: '130px', isText: true, value: (i) => entries[i].person },
      { title: 'What', width: 'minmax(200px, 1fr)', isText: true, value: (i) => entries[i].summary },
      { title: 'Hash', width: '130px', isText: true, value: (i) => entries[i].hash.slice(0, 12) },
    ];
  }, [data]);
  return (
    <>
      <div className="toolbar">
        <TextInput
          aria-label="Search the history"
          placeholder="Search by name, file, date or action"
          w={300}
          value={words}
          onChange={({ target }) => setWords(target.value)}
        />
        <Button variant="default" loading={isPending} onClick={() => verify()}>
          Verify the project
        </Button>
        <Text size="xs" c="dimmed">
          {data?.isCut && `The latest ${plural(data.entries.length, 'entry', 'entries')} that match. `}Names are typed,
          which is not authentication.
        </Text>
      </div>
      {check && (
        <Alert
          color={check.problems.length > 0 ? 'red' : 'teal'}
          radius={0}
          role="status"
          mah={200}
          style={{ flex: 'none', overflow: 'auto', whiteSpace: 'pre-line' }}
        >
          {[
            ...(check.problems.length > 0
              ? check.problems
              : [
                  `The records and ${plural(check.fileCount, 'file')} agree with the history, up to entry ${check.history.id}.`,
                ]),
            ...check.notes,
          ].join('\n')}
        </Alert>
      )}
      {data ? <DataTable label="History" count={data.entries.length} columns={columns} /> : <Pending error={error} />}
    </>
  );
}
