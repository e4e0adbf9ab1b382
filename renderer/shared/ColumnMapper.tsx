import { Group, NativeSelect, SimpleGrid, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { Mapping, TablePreview } from '../../main/formats/mapping';
import { plural } from '../../native/wording';
import { SmallTable } from './pieces';

export type { Mapping };

export function isComplete({ fields }: TablePreview, mapping: Mapping): boolean {
  return fields.every(({ name, units, isRequired }) =>
    mapping[name] ? units.length === 0 || mapping[name].unit !== null : !isRequired,
  );
}

interface Props {
  preview: TablePreview;
  mapping: Mapping;
  onChange: (mapping: Mapping) => void;
  onSheet?: (sheet: string) => void;
  /** A chosen unit is also offered to the fields that have none yet. */
  sharesUnit?: boolean;
}

/** The top of a table, and a choice of column and unit for each field. A unit that the file does not state is asked for. */
export function ColumnMapper({
  preview: { sheets, sheet, headers, rows, rowCount, fields },
  mapping,
  onChange,
  onSheet,
  sharesUnit,
}: Props): ReactElement {
  const titles = headers.map((header, column) => header || `Column ${column + 1}`);
  const columns = [{ value: '', label: 'None' }, ...titles.map((label, column) => ({ value: String(column), label }))];
  const setUnit = (field: string, unit: string | null): void =>
    onChange(
      Object.fromEntries(
        Object.entries(mapping).map(([name, own]) => [
          name,
          own && (name === field || (sharesUnit && own.unit === null)) ? { ...own, unit } : own,
        ]),
      ),
    );
  return (
    <>
      <Group justify="space-between">
        {sheets.length > 1 && (
          <NativeSelect
            aria-label="Sheet"
            data={sheets}
            value={sheet ?? ''}
            onChange={({ target }) => onSheet?.(target.value)}
          />
        )}
        <Text size="xs" c="dimmed">
          {plural(rowCount, 'row')}
        </Text>
      </Group>
      <div className="scroll" tabIndex={0} role="region" aria-label="The first rows" style={{ whiteSpace: 'nowrap' }}>
        <SmallTable
          head={titles}
          rows={rows.slice(0, 3).map((row) => row.map((cell) => cell.slice(0, 14)))}
          textColumns={headers.length}
        />
      </div>
      <SimpleGrid cols={3} spacing="sm" verticalSpacing={4}>
        {fields.map(({ name, label, units }) => {
          const chosen = mapping[name];
          return (
            <Group key={name} gap={4} align="end" wrap="nowrap">
              <NativeSelect
                className="fill"
                label={label}
                data={columns}
                value={String(chosen?.column ?? '')}
                onChange={({ target: { value } }) =>
                  onChange({ ...mapping, [name]: value ? { column: Number(value), unit: null } : undefined })
                }
              />
              {chosen && units.length > 0 && (
                <NativeSelect
                  w={88}
                  aria-label={`Unit of ${label}`}
                  error={chosen.unit === null}
                  data={[{ value: '', label: 'Unit?' }, ...units]}
                  value={chosen.unit ?? ''}
                  onChange={({ target }) => setUnit(name, target.value || null)}
                />
              )}
            </Group>
          );
        })}
      </SimpleGrid>
    </>
  );
}
