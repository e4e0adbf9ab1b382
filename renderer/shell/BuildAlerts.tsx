import { notifications } from '@mantine/notifications';
import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { api } from '../shared/api';

/** Tells of a watched build's alerts in whichever workspace is open. */
export function BuildAlerts(): null {
  const { data } = useQuery(api.study.watched.queryOptions({ withMap: false }));
  const latest = data?.alerts.at(-1);
  const message = latest && `${latest.part} has passed your limit, at layer ${latest.layer}.`;
  useEffect(() => {
    if (message)
      notifications.show({
        color: 'red',
        title: 'Porosity alert',
        message,
        autoClose: false,
        closeButtonProps: { 'aria-label': 'Close' },
      });
  }, [message]);
  return null;
}
