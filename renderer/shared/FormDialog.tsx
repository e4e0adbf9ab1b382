import { Alert, Button, Group, Modal, Stack } from '@mantine/core';
import { useState, type ReactElement, type ReactNode } from 'react';
import { messageOf } from '../../native/input-error';
import { refresh, showError } from './api';

interface Props {
  title: string;
  submitLabel: string;
  canSubmit?: boolean;
  /** The dialog stays open, with the message, if this fails. */
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  /** For long work: close at once, and leave its progress to the status bar. */
  closesAtOnce?: boolean;
  size?: number | string;
  extra?: ReactNode;
  children: ReactNode;
}

export function FormDialog({
  title,
  submitLabel,
  canSubmit = true,
  onSubmit,
  onClose,
  closesAtOnce,
  size = 460,
  extra,
  children,
}: Props): ReactElement {
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<string | null>(null);
  const submit = (): void => {
    if (closesAtOnce) {
      onSubmit().catch(showError);
      onClose();
      return;
    }
    setBusy(true);
    onSubmit()
      .then(refresh)
      .then(onClose, (cause: unknown) => setError(messageOf(cause)))
      .finally(() => setBusy(false));
  };
  return (
    <Modal opened onClose={onClose} title={title} size={size}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (canSubmit && !isBusy) submit();
        }}
      >
        <Stack gap="sm">
          {children}
          {error && <Alert color="red">{error}</Alert>}
          <Group justify="end" gap="xs">
            <div className="fill">{extra}</div>
            <Button variant="default" onClick={onClose}>
              Cancel
            </Button>
            <Button type="submit" disabled={!canSubmit} loading={isBusy}>
              {submitLabel}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}
