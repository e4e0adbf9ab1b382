import { Kbd, Modal, Tabs } from '@mantine/core';
import type { ReactElement } from 'react';
import { MEASURES } from '../../native/imaging/measures';
import { Facts, SmallTable } from '../shared/pieces';
import { closeDialog } from './dialogs';

const SHORTCUTS = [
  ['Everywhere', '?', 'This sheet'],
  ['', 'Alt+1 … 8', 'Go to a workspace'],
  ['Tables', '↑ ↓', 'Move the selection'],
  ['Viewer', '+ − 0', 'Zoom in, out, and to the whole image'],
  ['', '← ↑ → ↓', 'Pan'],
  ['', 'H', 'Hide or show the outlines'],
  ['', 'Enter, Esc', 'Finish or drop a drawing'],
  ['Labelling', 'K L P C A U', 'Label as keyhole, lack of fusion, process pore, crack, artefact or unsure'],
  ['', 'Enter', 'Accept the suggestion'],
  ['', '← →', 'Go back, or skip'],
  ['', 'Delete', 'Take the label off'],
  ['', 'Ctrl+Z, Ctrl+Y', 'Undo, redo'],
  ['', 'S', 'Hide or show suggestions'],
  ['', 'J', 'Jump to the defect in its micrograph'],
  ['Gallery', 'Shift, Ctrl, Ctrl+A', 'Select a range, one more, or all'],
];

export function Help(): ReactElement {
  return (
    <Modal opened onClose={closeDialog} title="Help" size={720}>
      <Tabs defaultValue="keys">
        <Tabs.List mb="sm">
          <Tabs.Tab value="keys">Shortcuts</Tabs.Tab>
          <Tabs.Tab value="measures">Measures</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="keys">
          <SmallTable
            textColumns={3}
            head={['Where', 'Keys', 'Action']}
            rows={SHORTCUTS.map(([where, keys, action]) => [
              where,
              <Kbd key={keys} size="xs">
                {keys}
              </Kbd>,
              action,
            ])}
          />
        </Tabs.Panel>
        <Tabs.Panel value="measures">
          <Facts labelWidth={190} facts={Object.values(MEASURES).map(({ label, help }) => [label, help])} />
        </Tabs.Panel>
      </Tabs>
    </Modal>
  );
}
