import { UnstyledButton } from '@mantine/core';
import { useVirtualizer } from '@tanstack/react-virtual';
import {
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
} from 'react';
import { sortedOrder } from '../../native/statistics/order';
import { figure } from '../../native/wording';

/** Rows are known by their index, so that a table can sit straight on typed arrays. */
export interface Column {
  title: string;
  /** A CSS grid track. */
  width: string;
  value?: (row: number) => number | string | null;
  /** Defaults to the value, with three significant digits for a number. */
  show?: (row: number) => ReactNode;
  isText?: boolean;
  help?: string;
}

interface Props {
  label: string;
  count: number;
  columns: Column[];
  /** Only these rows, if given. */
  rows?: ArrayLike<number> | null;
  selected?: number | null;
  onSelect?: (row: number) => void;
  onOpen?: (row: number) => void;
  rowHeight?: number;
  initialSort?: { column: number; descending: boolean };
}

const collator = new Intl.Collator('en', { numeric: true });
const HEAD_PX = 32;

/** A sortable table that draws only the rows in view. Arrow keys move the selection. */
export function DataTable({
  label,
  count,
  columns,
  rows,
  selected,
  onSelect,
  onOpen,
  rowHeight = 26,
  initialSort,
}: Props): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const [sort, setSort] = useState(initialSort);
  const sortValue = sort && columns.at(sort.column)?.value;
  const isText = sort && columns.at(sort.column)?.isText;
  const order = useMemo(() => {
    const shown = rows ? Uint32Array.from(rows) : new Uint32Array(count).map((_, row) => row);
    if (!sortValue) return shown;
    if (isText)
      return shown.sort(
        (a, b) => collator.compare(String(sortValue(a) ?? ''), String(sortValue(b) ?? '')) * (sort.descending ? -1 : 1),
      );
    const keys = new Float32Array(shown.length).map((_, i) => Number(sortValue(shown[i]) ?? NaN));
    return sortedOrder(keys, sort.descending).map((place) => shown[place]);
  }, [count, rows, sortValue, isText, sort]);

  // eslint-disable-next-line react-hooks/incompatible-library -- no compiler memoises this component
  const virtual = useVirtualizer({
    count: order.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 6,
    scrollMargin: HEAD_PX,
    scrollPaddingStart: HEAD_PX,
  });
  const place = selected === null || selected === undefined ? -1 : order.indexOf(selected);
  const scrollToSelected = useEffectEvent(() => {
    if (place >= 0) virtual.scrollToIndex(place);
  });
  useEffect(() => scrollToSelected(), [selected]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target !== event.currentTarget) return;
    if (event.key === 'Enter' && place >= 0) onOpen?.(order[place]);
    const next = {
      ArrowDown: place + 1,
      ArrowUp: place - 1,
      PageDown: place + 15,
      PageUp: place - 15,
      Home: 0,
      End: order.length,
    }[event.key];
    if (next === undefined || order.length === 0 || !onSelect) return;
    event.preventDefault();
    onSelect(order[Math.max(0, Math.min(order.length - 1, next))]);
  };

  const tracks = { gridTemplateColumns: columns.map(({ width }) => width).join(' ') };
  const minWidth = columns.reduce((total, { width }) => total + Number(/(\d+)px/.exec(width)?.[1] ?? 60), 0);
  return (
    <div
      ref={scroller}
      className="grid-table fill"
      role="grid"
      aria-label={label}
      aria-rowcount={order.length + 1}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div role="row" className="grid-row grid-head" style={{ ...tracks, minWidth }}>
        {columns.map(({ title, value, isText, help }, column) => {
          const isSorted = sort?.column === column;
          return (
            <div
              key={column}
              role="columnheader"
              title={help}
              aria-sort={isSorted ? (sort.descending ? 'descending' : 'ascending') : undefined}
              style={{ textAlign: isText ? 'left' : 'right' }}
            >
              {value ? (
                <UnstyledButton onClick={() => setSort({ column, descending: isSorted ? !sort.descending : !isText })}>
                  {title}
                  {isSorted && <span aria-hidden>{sort.descending ? '\u00a0↓' : '\u00a0↑'}</span>}
                </UnstyledButton>
              ) : (
                title
              )}
            </div>
          );
        })}
      </div>
      <div role="rowgroup" style={{ height: virtual.getTotalSize(), position: 'relative', minWidth }}>
        {virtual.getVirtualItems().map(({ index, start }) => {
          const row = order[index];
          return (
            <div
              key={row}
              role="row"
              className="grid-row"
              aria-rowindex={index + 2}
              aria-selected={row === selected}
              style={{ ...tracks, position: 'absolute', top: start - HEAD_PX, height: rowHeight }}
              onClick={() => onSelect?.(row)}
              onDoubleClick={() => onOpen?.(row)}
            >
              {columns.map(({ value, show, isText }, column) => (
                <div key={column} role="gridcell" style={{ textAlign: isText ? 'left' : 'right' }}>
                  {show ? show(row) : plain(value?.(row))}
                </div>
              ))}
            </div>
          );
        })}
      </div>
    </div>
  );
}

function plain(value: number | string | null | undefined): ReactNode {
  return typeof value === 'string' ? (
    <span title={value}>{value}</span>
  ) : (
    figure(value, Number.isInteger(value) ? 1 : 3)
  );
}
