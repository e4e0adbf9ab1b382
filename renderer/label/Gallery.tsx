import { Button, Group, Text } from '@mantine/core';
import { useElementSize, useMergedRef } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { useVirtualizer } from '@tanstack/react-virtual';
import {
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type MouseEvent,
  type ReactElement,
} from 'react';
import { defectInRow } from '../../native/learning/defect-rows';
import { clamp, range } from '../../native/statistics/summary';
import { plural } from '../../native/wording';
import { api, attempt, commands, FIXED, STEADY } from '../shared/api';
import { ClassButtons } from '../shared/ClassButtons';
import { useKeys } from '../shared/keys';
import { labelDefects, useUndoKeys } from '../shared/labelling';
import { Empty, Pending } from '../shared/pieces';
import { select, type DefectKey, type Selection } from '../shared/selection';
import { GalleryFilters, NO_FILTER } from './GalleryFilters';
import { GalleryRow, TILE_PITCH_PX } from './GalleryRow';

const VERDICTS_AT_ONCE = 500;

export function Gallery({
  sent,
  showsSuggestions,
}: {
  sent: Selection['gallery'];
  showsSuggestions: boolean;
}): ReactElement {
  const [filter, setFilter] = useState(NO_FILTER);
  // The order holds still while people label, so that tiles never jump from under the pointer.
  const { data, error } = useQuery({
    ...api.labels.gallery.queryOptions(filter),
    ...FIXED,
    ...STEADY,
    gcTime: 0,
    enabled: !sent,
    structuralSharing: false,
  });
  const order = useMemo(() => {
    if (sent) return { count: sent.keys.length, keyAt: (place: number) => sent.keys[place] };
    return data && { count: data.order.length, keyAt: (place: number) => defectInRow(data, data.order[place]) };
  }, [sent, data]);
  return (
    <>
      {sent ? (
        <div className="toolbar">
          <Text fw={600}>{sent.title}</Text>
          <Button variant="default" onClick={() => select({ workspace: 'Models', gallery: null })}>
            Back to Models
          </Button>
        </div>
      ) : (
        <GalleryFilters filter={filter} onChange={setFilter} />
      )}
      {!order ? (
        <Pending error={error} />
      ) : order.count === 0 ? (
        <Empty title="No defect matches">Widen the filters.</Empty>
      ) : (
        <Tiles {...order} showsSuggestions={showsSuggestions} takesFocus={sent !== null} />
      )}
    </>
  );
}

function Tiles({
  count,
  keyAt,
  showsSuggestions,
  takesFocus,
}: {
  count: number;
  keyAt: (place: number) => DefectKey;
  showsSuggestions: boolean;
  takesFocus: boolean;
}): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const { ref: measured, width } = useElementSize<HTMLDivElement>();
  const untouched = { keyAt, places: new Set(takesFocus ? [0] : []), anchor: 0, cursor: 0 };
  const [lastChosen, setChosen] = useState(untouched);
  // In another order, the same places are other defects.
  const chosen = lastChosen.keyAt === keyAt ? lastChosen : untouched;
  useLayoutEffect(() => {
    scroller.current?.scrollTo(0, 0);
  }, [keyAt]);
  const columns = Math.max(1, Math.floor(width / TILE_PITCH_PX));
  // eslint-disable-next-line react-hooks/incompatible-library -- no compiler memoises this component
  const virtual = useVirtualizer({
    count: width > 0 ? Math.ceil(count / columns) : 0,
    getScrollElement: () => scroller.current,
    estimateSize: () => TILE_PITCH_PX,
    overscan: 1,
  });

  const choose = (place: number, { shiftKey, ctrlKey, metaKey }: MouseEvent | KeyboardEvent): void => {
    const places = new Set(ctrlKey || metaKey ? chosen.places : []);
    if (shiftKey)
      for (const step of range(Math.abs(place - chosen.anchor) + 1)) places.add(Math.min(place, chosen.anchor) + step);
    else if (!places.delete(place)) places.add(place);
    setChosen({ keyAt, places, anchor: shiftKey ? chosen.anchor : place, cursor: place });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const place = chosen.places.size === 0 ? 0 : clamp(chosen.cursor + step, 0, count - 1);
    choose(place, event);
    virtual.scrollToIndex(Math.floor(place / columns));
  };
  const label = async (name: string | null): Promise<void> => {
    const keys = [...chosen.places].map(keyAt);
    const shown: (string | undefined)[] = [];
    for (let from = 0; showsSuggestions && from < keys.length; from += VERDICTS_AT_ONCE) {
      shown.push(
        ...(await commands.labels.verdicts.query(keys.slice(from, from + VERDICTS_AT_ONCE))).map(
          ({ suggestion }) => suggestion?.class,
        ),
      );
    }
    await labelDefects(
      keys.map((key, i) => ({ ...key, suggestion: shown.at(i) })),
      name,
      'gallery',
    );
  };
  const { undo } = useUndoKeys();
  useKeys({
    'mod+a': () => setChosen({ ...chosen, places: new Set(range(count)) }),
    escape: () => setChosen({ ...chosen, places: new Set() }),
  });

  return (
    <>
      <div
        ref={useMergedRef(scroller, measured, takesFocus ? focus : null)}
        className="stage fill"
        style={{ overflowY: 'scroll', padding: 6, outlineOffset: -2 }}
        role="listbox"
        aria-multiselectable
        aria-label="Defects"
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <div style={{ height: virtual.getTotalSize(), position: 'relative' }}>
          {virtual.getVirtualItems().map(({ index, start }) => {
            const first = index * columns;
            return (
              <GalleryRow
                key={`${first} ${columns}`}
                top={start}
                first={first}
                keys={range(Math.min(columns, count - first)).map((i) => keyAt(first + i))}
                chosen={chosen.places}
                showsSuggestions={showsSuggestions}
                onChoose={choose}
              />
            );
          })}
        </div>
      </div>
      <Group p="xs" gap="xs" className="line-top">
        <ClassButtons disabled={chosen.places.size === 0} onLabel={(name) => attempt(() => label(name))} />
        <Button variant="default" size="sm" onClick={undo}>
          Undo
        </Button>
        <Text size="xs" c="dimmed" className="fill" ta="right">
          {chosen.places.size > 0 ? `${chosen.places.size} selected of ` : ''}
          {plural(count, 'defect')}
        </Text>
      </Group>
    </>
  );
}

const focus = (element: HTMLElement | null): void => element?.focus();
