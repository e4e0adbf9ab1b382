import { Table, UnstyledButton } from '@mantine/core';
import type { ReactElement } from 'react';
import { sum } from '../../native/statistics/summary';
import { count, share } from '../../native/wording';
import { ClassMark, ClassName, styleOf, useClasses } from './classes';

interface Props {
  classes: string[];
  /** Rows are the true classes. */
  confusion: number[][];
  corner: string;
  /** Left out where the rows are no random sample of their class. */
  hasRates?: boolean;
  onOpen?: (row: number, column: number) => void;
}

export function ConfusionMatrix({ classes, confusion, corner, hasRates = true, onOpen }: Props): ReactElement {
  const styles = useClasses();
  const label = (index: number): string => styleOf(styles, classes[index]).label;
  return (
    <Table aria-label="Confusion matrix" withRowBorders={false}>
      <Table.Thead>
        <Table.Tr>
          <Table.Th fw={400} c="dimmed">
            {corner}
          </Table.Th>
          {classes.map((name) => (
            <Table.Th key={name} ta="center">
              <ClassMark style={styleOf(styles, name)} />
            </Table.Th>
          ))}
          {hasRates && (
            <>
              <Table.Th ta="right">Recall</Table.Th>
              <Table.Th ta="right">Precision</Table.Th>
            </>
          )}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {confusion.map((cells, row) => (
          <Table.Tr key={row}>
            <Table.Th scope="row" fw={400}>
              <ClassName name={classes[row]} />
            </Table.Th>
            {cells.map((amount, column) => (
              <Table.Td
                key={column}
                ta="center"
                p={0}
                style={{
                  background:
                    amount > 0
                      ? `rgb(${row === column ? '34 139 230' : '250 82 82'} / ${0.12 + (0.35 * amount) / sum(cells)})`
                      : undefined,
                }}
              >
                {onOpen && amount > 0 ? (
                  <UnstyledButton
                    w="100%"
                    py={5}
                    fz="xs"
                    ta="center"
                    td="underline"
                    aria-label={`${amount} labelled ${label(row)}, predicted ${label(column)}`}
                    onClick={() => onOpen(row, column)}
                  >
                    {count(amount)}
                  </UnstyledButton>
                ) : (
                  count(amount)
                )}
              </Table.Td>
            ))}
            {hasRates && (
              <>
                <Table.Td ta="right">{share(cells[row] / sum(cells))}</Table.Td>
                <Table.Td ta="right">{share(cells[row] / sum(confusion.map((other) => other[row])))}</Table.Td>
              </>
            )}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
