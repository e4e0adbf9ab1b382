import { Button, NativeSelect, Text, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { api, commands, type Outputs } from '../shared/api';
import { ClassName, useClasses } from '../shared/classes';
import { DefectGallery } from '../shared/DefectGallery';
import { FormDialog } from '../shared/FormDialog';
import { Card, Facts, Pending, type Fact } from '../shared/pieces';

type Audit = Outputs['audit']['list'][number];
type Item = Outputs['audit']['disagreements'][number];

/** Every opinion in the order it was given. None is ever replaced. */
function opinionsOf({ predicted, firstLabel, blind, settlements }: Item, byStarter: boolean): Fact[] {
  const said = (name: string, detail: string): ReactElement => (
    <>
      <ClassName name={name} /> {detail}
    </>
  );
  return [
    ['Model', <ClassName key="model" name={predicted} byStarter={byStarter} />],
    ...(firstLabel ? [['First label', said(firstLabel.class, `(${firstLabel.person})`)] as Fact] : []),
    ...(blind ? [['Blind', said(blind.class, `(${blind.person})`)] as Fact] : []),
    ...settlements.map(({ class: name, person, reason }, i): Fact => [
      i === 0 ? 'Settled' : `Settled (${i + 1})`,
      said(name, `(${person}): ${reason ?? ''}`),
    ]),
  ];
}

function Case({ audit, item }: { audit: Audit; item: Item }): ReactElement {
  return (
    <div style={{ display: 'grid', gridTemplateColumns: '124px 1fr', gap: 12, alignItems: 'start' }}>
      <DefectGallery defects={[item]} caption={() => null} />
      <Facts labelWidth={76} facts={opinionsOf(item, audit.isByStarter)} />
    </div>
  );
}

function SettleDialog({ audit, item, onClose }: { audit: Audit; item: Item; onClose: () => void }): ReactElement {
  const classes = useClasses();
  const [chosen, setChosen] = useState(item.blind?.class ?? item.predicted);
  const [reason, setReason] = useState('');
  return (
    <FormDialog
      title="Settle the disagreement"
      submitLabel="Settle it"
      canSubmit={reason.trim() !== ''}
      onSubmit={() => commands.audit.settle.mutate({ auditId: audit.id, item: item.item, class: chosen, reason })}
      onClose={onClose}
    >
      <Case audit={audit} item={item} />
      <NativeSelect
        label="Class"
        description="It becomes the defect’s label, and can train the next model."
        value={chosen}
        data={classes.map(({ name, label }) => ({ value: name, label }))}
        onChange={({ target }) => setChosen(target.value)}
      />
      <TextInput label="Reason" data-autofocus value={reason} onChange={({ target }) => setReason(target.value)} />
    </FormDialog>
  );
}

export function Disagreements({ audit }: { audit: Audit }): ReactElement {
  const { data: items, error } = useQuery(api.audit.disagreements.queryOptions(audit.id));
  const [settling, setSettling] = useState<Item>();
  if (!items) return <Pending error={error} />;
  return (
    <div className="cards">
      {items.length === 0 && <Text c="dimmed">Everyone agrees.</Text>}
      {items.map((item) => (
        <Card
          key={item.item}
          title={`Disagreement on defect ${item.item + 1}`}
          actions={
            <Button variant={item.settlements.length > 0 ? 'default' : 'filled'} onClick={() => setSettling(item)}>
              {item.settlements.length > 0 ? 'Settle again' : 'Settle'}
            </Button>
          }
        >
          <Case audit={audit} item={item} />
        </Card>
      ))}
      {settling && <SettleDialog audit={audit} item={settling} onClose={() => setSettling(undefined)} />}
    </div>
  );
}
