import { UnstyledButton } from '@mantine/core';
import { useHotkeys, useWindowEvent } from '@mantine/hooks';
import { useEffect, useRef, type ReactElement } from 'react';
import { BlindAudit } from '../audit/BlindAudit';
import { queryClient, useAppState } from '../shared/api';
import { useKeys } from '../shared/keys';
import { forgetUndo } from '../shared/labelling';
import { Pending } from '../shared/pieces';
import { ProblemsDialog } from '../shared/Problems';
import { resetSelection, select, useSelection } from '../shared/selection';
import { BuildAlerts } from './BuildAlerts';
import { BackupsDialog } from './BackupsDialog';
import { showHelp, useDialog } from './dialogs';
import { Help } from './Help';
import { StatusBar } from './StatusBar';
import { Welcome } from './Welcome';
import { WORKSPACES } from './workspaces';

export function App(): ReactElement {
  const state = useAppState();
  const dialog = useDialog(({ open }) => open);
  useKeys({ '?': showHelp });
  // A file dropped beside a drop area would otherwise replace the page.
  useWindowEvent('dragover', (event) => event.preventDefault());
  useWindowEvent('drop', (event) => event.preventDefault());
  if (!state) return <Pending />;
  return (
    <div className="column" style={{ height: '100%' }}>
      {state.project ? (
        <ProjectScreen key={state.project.dir} name={state.project.name} blindAuditId={state.project.blindAuditId} />
      ) : (
        <Welcome recentProjects={state.recentProjects} />
      )}
      <StatusBar state={state} />
      <ProblemsDialog />
      {dialog === 'help' ? <Help /> : dialog && <BackupsDialog dir={dialog.backupsOf} />}
    </div>
  );
}

function ProjectScreen({
  name: projectName,
  blindAuditId,
}: {
  name: string;
  blindAuditId: number | null;
}): ReactElement {
  const current = useSelection(({ workspace }) => workspace);
  useHotkeys(
    WORKSPACES.map(({ name }, i) => [
      `alt+Digit${i + 1}`,
      () => select({ workspace: name }),
      { usePhysicalKeys: true },
    ]),
    [],
  );
  useEffect(() => {
    document.title = `${projectName} – PoreLens`;
    return () => {
      document.title = 'PoreLens';
      resetSelection();
      forgetUndo();
      // Ids mean something else in the next project.
      queryClient.removeQueries({ predicate: ({ queryKey }) => (queryKey[0] as string[])[0] !== 'app' });
    };
  }, [projectName]);
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    // The keys go to the new workspace, unless something in it has already taken them.
    if (!main.current?.contains(document.activeElement)) main.current?.focus();
  }, [current]);
  if (blindAuditId) return <BlindAudit key={blindAuditId} auditId={blindAuditId} />;
  const { Screen } = WORKSPACES.find(({ name }) => name === current) ?? WORKSPACES[0];
  return (
    <div className="row fill">
      <nav className="column rail line-right" aria-label="Workspaces">
        {WORKSPACES.map(({ name, icon: Picture }) => (
          <UnstyledButton
            key={name}
            className="rail-item"
            aria-current={name === current ? 'page' : undefined}
            onClick={() => select({ workspace: name })}
          >
            <Picture size={22} stroke={1.5} aria-hidden />
            {name}
          </UnstyledButton>
        ))}
      </nav>
      <main ref={main} tabIndex={-1} className="column fill" style={{ outline: 'none' }}>
        <Screen />
      </main>
      <BuildAlerts />
    </div>
  );
}
