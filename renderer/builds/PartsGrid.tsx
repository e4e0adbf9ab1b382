import { Anchor, CloseButton } from '@mantine/core';
import { useMemo, type KeyboardEvent, type ReactElement } from 'react';
import { PARAMETER_NAMES, parameterTitle } from '../../native/process/parameters';
import { figure, percent, typedNumber } from '../../native/wording';
import { attempt, commands, showError } from '../shared/api';
import { DataTable, type Column } from '../shared/DataTable';
import { Empty } from '../shared/pieces';
import { remove } from '../shared/removal';
import { select, showMicrograph } from '../shared/selection';
import type { Build, Part } from './types';

/** Enter and the vertical arrows go to the same column of the next row, as in a spreadsheet. */
function moveFocus({ key, currentTarget: input }: KeyboardEvent<HTMLInputElement>): void {
  if (key === 'Escape') input.value = input.defaultValue;
  const row = input.closest('[role=row]');
  const next =
    key === 'ArrowUp'
      ? row?.previousElementSibling
      : key === 'ArrowDown' || key === 'Enter'
        ? row?.nextElementSibling
        : undefined;
  if (next === undefined) return;
  input.blur();
  (next?.querySelector<HTMLInputElement>(`input[name=${input.name}]`) ?? input).focus();
}

function CellInput({
  name,
  label,
  value,
  placeholder,
  onSave,
}: {
  name: string;
  label: string;
  value: string;
  placeholder?: string;
  onSave: (text: string) => Promise<unknown>;
}): ReactElement {
  const save = (input: HTMLInputElement): void => {
    if (input.value === value) return;
    onSave(input.value).catch((error: unknown) => {
      input.value = value;
      showError(error);
    });
  };
  return (
    <input
      key={value}
      className="cell-input"
      autoComplete="off"
      name={name}
      aria-label={label}
      defaultValue={value}
      placeholder={placeholder}
      onKeyDown={moveFocus}
      onBlur={({ target }) => save(target)}
    />
  );
}

export function PartsGrid({ parts, builds }: { parts: Part[]; builds: Build[] | null }): ReactElement {
  const columns = useMemo((): Column[] => {
    const link = (text: number, open: () => void): ReactElement | null =>
      text > 0 ? (
        <Anchor component="button" size="xs" px={8} onClick={open}>
          {text}
        </Anchor>
      ) : null;
    return [
      ...(builds
        ? [
            {
              title: 'Build',
              width: 'minmax(100px, 1fr)',
              isText: true,
              value: (i: number) => builds.find(({ id }) => id === parts[i].buildId)?.name ?? '',
            },
          ]
        : []),
      {
        title: 'Part',
        width: 'minmax(90px, 1fr)',
        isText: true,
        value: (i) => parts[i].name,
        show: (i) => (
          <CellInput
            name="part"
            label="Part’s name"
            value={parts[i].name}
            onSave={(name) => commands.builds.renamePart.mutate({ id: parts[i].id, name })}
          />
        ),
      },
      ...PARAMETER_NAMES.map((parameter): Column => ({
        title: parameterTitle(parameter),
        width: 'minmax(84px, 1fr)',
        value: (i) => parts[i].parameters[parameter] ?? null,
        show: (i) => {
          const { id, name, given, parameters } = parts[i];
          const isComputed = parameters[parameter] !== given[parameter];
          const save = async (text: string): Promise<void> => {
            if (text.trim() && !(typedNumber(text) >= 0)) throw new Error(`“${text}” is not a number.`);
            await commands.builds.setParameter.mutate({ id, parameter, value: text.trim() ? typedNumber(text) : null });
          };
          const value =
            isComputed || given[parameter] === undefined ? '' : String(Number(given[parameter].toPrecision(6)));
          return (
            <CellInput
              name={parameter}
              label={`${parameterTitle(parameter)} of ${name}`}
              value={value}
              placeholder={isComputed ? figure(parameters[parameter]) : undefined}
              onSave={save}
            />
          );
        },
      })),
      {
        title: 'Porosity',
        width: '80px',
        value: (i) => parts[i].porosityPercent,
        show: (i) => percent(parts[i].porosityPercent),
        help: 'Of its micrographs, weighted by area',
      },
      {
        title: 'Images',
        width: '66px',
        value: (i) => parts[i].micrographs.length,
        show: (i) => link(parts[i].micrographs.length, () => showMicrograph(parts[i].micrographs[0].id)),
      },
      {
        title: 'Scans',
        width: '60px',
        value: (i) => parts[i].scans.length,
        show: (i) =>
          link(parts[i].scans.length, () => select({ workspace: 'CT', scanId: parts[i].scans[0].id, pore: null })),
      },
      {
        title: 'Remove',
        width: '68px',
        show: (i) => (
          <CloseButton
            size="sm"
            aria-label={`Remove ${parts[i].name}`}
            onClick={() => attempt(() => remove('parts', parts[i].id, parts[i].name))}
          />
        ),
      },
    ];
  }, [parts, builds]);
  if (parts.length === 0)
    return <Empty title="No parts yet">Import a parameter sheet, or add the parts one by one.</Empty>;
  return <DataTable label="Parts" count={parts.length} columns={columns} rowHeight={30} />;
}
