import { Center, Text } from '@mantine/core';
import { useState, type DragEvent, type ReactElement, type ReactNode } from 'react';
import { attempt } from './api';
import { droppedPaths } from './pick';

/** A whole workspace that takes dropped files and folders. */
export function DropArea({
  hint,
  onPaths,
  children,
}: {
  hint: string;
  onPaths: (paths: string[]) => Promise<unknown>;
  children: ReactNode;
}): ReactElement {
  const [state, setState] = useState<'idle' | 'over' | 'copying'>('idle');
  const onDragOver = (event: DragEvent): void => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setState('over');
  };
  const onDrop = (event: DragEvent): void => {
    event.preventDefault();
    setState('copying');
    const finding = droppedPaths(event.dataTransfer).finally(() => setState('idle'));
    attempt(async () => {
      const paths = await finding;
      if (paths.length > 0) await onPaths(paths);
    });
  };
  return (
    <div
      className="column fill"
      style={{ position: 'relative' }}
      data-testid="drop-area"
      onDragOver={onDragOver}
      onDrop={onDrop}
    >
      {children}
      {state !== 'idle' && (
        <Center
          pos="absolute"
          inset={8}
          bg="#000b"
          bd="2px dashed #74c0fc"
          style={{ zIndex: 50, borderRadius: 8 }}
          onDragLeave={() => setState('idle')}
        >
          <Text size="xl" c="white" style={{ pointerEvents: 'none' }}>
            {state === 'over' ? hint : 'Reading the files…'}
          </Text>
        </Center>
      )}
    </div>
  );
}
