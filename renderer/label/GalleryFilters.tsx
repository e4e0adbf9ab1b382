import { NativeSelect } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { api, type Inputs } from '../shared/api';
import { useClasses } from '../shared/classes';
import { NumberField } from '../shared/NumberField';
import { choices } from '../shared/pieces';

type Filter = Inputs['labels']['gallery'];
export const NO_FILTER: Filter = {
  class: null,
  state: 'all',
  micrographIds: null,
  smallest: null,
  largest: null,
  mostConfidence: null,
  sort: 'largest',
};

const SORTS: Record<Filter['sort'], string> = {
  largest: 'Largest',
  smallest: 'Smallest',
  'least-confident': 'Least confident',
  'most-confident': 'Most confident',
  class: 'Class',
  micrograph: 'Micrograph',
};

export function GalleryFilters({
  filter,
  onChange,
}: {
  filter: Filter;
  onChange: (filter: Filter) => void;
}): ReactElement {
  const classes = useClasses();
  const { data: sources = [] } = useQuery(api.labels.sources.queryOptions());
  const [source, setSource] = useState('');
  const set = (patch: Partial<Filter>): void => onChange({ ...filter, ...patch });
  const builds = [...new Set(sources.flatMap(({ build }) => build ?? []))];
  const chooseSource = (value: string): void => {
    setSource(value);
    set({
      micrographIds: value
        ? sources
            .filter(({ id, build }) => value === String(id) || value === `build ${build ?? ''}`)
            .map(({ id }) => id)
        : null,
    });
  };
  const sourceChoices = [
    { value: '', label: 'Everywhere' },
    ...builds.map((build) => ({ value: `build ${build}`, label: `Build ${build}` })),
    ...sources.map(({ id, name }) => ({ value: String(id), label: name })),
  ];
  return (
    <div className="toolbar" style={{ paddingTop: 2 }}>
      <NativeSelect
        label="Class"
        value={filter.class ?? ''}
        data={[{ value: '', label: 'All' }, ...classes.map(({ name, label }) => ({ value: name, label }))]}
        onChange={({ target }) => set({ class: target.value || null })}
      />
      <NativeSelect
        label="Show"
        value={filter.state}
        data={choices({ all: 'All', unlabelled: 'Unlabelled', labelled: 'Labelled' })}
        onChange={({ target }) => set({ state: target.value as Filter['state'] })}
      />
      <NativeSelect
        label="From"
        w={180}
        value={source}
        data={sourceChoices}
        onChange={({ target }) => chooseSource(target.value)}
      />
      <NumberField label="Size from (µm)" w={100} value={filter.smallest} onChange={(smallest) => set({ smallest })} />
      <NumberField label="Size to (µm)" w={100} value={filter.largest} onChange={(largest) => set({ largest })} />
      <NativeSelect
        label="Confidence"
        value={String(filter.mostConfidence ?? '')}
        data={choices({ '': 'Any', '0.9': 'Under 90%', '0.7': 'Under 70%', '0.5': 'Under 50%' })}
        onChange={({ target }) => set({ mostConfidence: Number(target.value) || null })}
      />
      <NativeSelect
        label="Sort by"
        value={filter.sort}
        data={choices(SORTS)}
        onChange={({ target }) => set({ sort: target.value as Filter['sort'] })}
      />
    </div>
  );
}
