import { Anchor } from '@mantine/core';
import { attempt, commands, showDone, type Inputs } from './api';

export async function remove(table: Inputs['builds']['setRemoved']['table'], id: number, name: string): Promise<void> {
  await commands.builds.setRemoved.mutate({ table, id, removed: true });
  const undo = (): void => attempt(() => commands.builds.setRemoved.mutate({ table, id, removed: false }));
  showDone(
    <>
      Removed {name}. Builds → Removed brings it back at any time.{' '}
      <Anchor component="button" onClick={undo}>
        Undo
      </Anchor>
    </>,
  );
}
