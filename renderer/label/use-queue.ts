import { useLocalStorage } from '@mantine/hooks';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { messageOf } from '../../native/input-error';
import { commands, type Inputs, type Outputs } from '../shared/api';
import { keyOf, keyText, type DefectKey } from '../shared/selection';

export type QueueName = Inputs['labels']['next']['queue'];
export type Item = Outputs['labels']['next'][number];

export const QUEUE_LABELS: Record<QueueName, string> = {
  informative: 'Most informative',
  largest: 'Largest first',
  random: 'At random',
  unfamiliar: 'Unfamiliar',
  mislabelled: 'Probably mislabelled',
  review: 'To review',
};

/** Enough that a key never waits, and few enough that the order follows what has just been learned. */
const AHEAD = 6;
const BEHIND = 200;

interface Queue {
  /** Undefined while loading and at the end. */
  item: Item | undefined;
  isFinished: boolean;
  error: string | null;
  skipped: number;
  step(by: 1 | -1): void;
  skip(): void;
  unskip(): void;
  /** Changes a defect's label as shown, and moves to it or past it. */
  mark(key: DefectKey, label: string | null, move: 'to' | 'past'): void;
}

/** A queue's defects, fetched ahead with their pictures. What was skipped is remembered, so that it resumes. */
export function useQueue(queue: QueueName, storageKey: string): Queue {
  const [{ items, place }, setState] = useState<{ items: Item[]; place: number }>({ items: [], place: 0 });
  const [skipped, setSkipped] = useLocalStorage<DefectKey[]>({
    key: storageKey,
    defaultValue: [],
    getInitialValueInEffect: false,
  });
  const [isDrained, setDrained] = useState(false);
  const [error, setError] = useState<string | null>(null);
  const isFetching = useRef(false);

  const fetchMore = useEffectEvent(() => {
    if (isFetching.current) return;
    isFetching.current = true;
    const passed = [...skipped, ...items.slice(-BEHIND).map(({ picture }) => keyOf(picture))];
    commands.labels.next.query({ queue, passed, count: AHEAD }).then(
      (more) => {
        isFetching.current = false;
        setDrained(more.length === 0);
        setState((state) => ({ ...state, items: [...state.items, ...more] }));
      },
      (cause: unknown) => setError(messageOf(cause)),
    );
  });
  useEffect(() => {
    if (!isDrained && items.length - place <= AHEAD) fetchMore();
  }, [items, place, isDrained]);

  const step = (by: 1 | -1): void =>
    setState((state) => ({ ...state, place: Math.max(0, Math.min(state.items.length, state.place + by)) }));
  const item = items.at(place);
  return {
    item,
    isFinished: isDrained && !item,
    error,
    skipped: skipped.length,
    step,
    skip: () => {
      if (item && (!item.verdict.label || item.reason)) setSkipped([...skipped, keyOf(item.picture)]);
      step(1);
    },
    unskip: () => {
      setSkipped([]);
      setState({ items: [], place: 0 });
      setDrained(false);
    },
    mark: (key, name, move) =>
      setState((state) => {
        const at = state.items.findLastIndex(({ picture }) => keyText(picture) === keyText(key));
        if (at < 0) return state;
        const label = name === null ? null : { class: name, person: 'you', at: '' };
        return {
          items: state.items.with(at, { ...state.items[at], verdict: { ...state.items[at].verdict, label } }),
          place: at + Number(move === 'past'),
        };
      }),
  };
}
