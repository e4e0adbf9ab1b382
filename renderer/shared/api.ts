import { notifications } from '@mantine/notifications';
import { keepPreviousData, MutationCache, QueryClient, useQuery } from '@tanstack/react-query';
import { createTRPCClient, httpLink } from '@trpc/client';
import { createTRPCOptionsProxy } from '@trpc/tanstack-react-query';
import { decode } from 'cbor-x/decode-no-eval';
import { create } from 'zustand';
import type { AppRouter, Outputs } from '../../main/features/router';
import { messageOf } from '../../native/input-error';

export type { Inputs, Outputs } from '../../main/features/router';

const RETRY_MS = 1000;

const same = (value: unknown): unknown => value;
export const commands = createTRPCClient<AppRouter>({
  links: [
    httpLink({
      url: '/commands',
      methodOverride: 'POST',
      transformer: {
        input: { serialize: same, deserialize: same },
        output: { serialize: same, deserialize: (text: string): unknown => decode(Uint8Array.fromBase64(text)) },
      },
    }),
  ],
});

export function showError(error: unknown): void {
  const message = messageOf(error);
  if (message === 'Cancelled.') notifications.show({ message });
  else
    notifications.show({
      color: 'red',
      title: 'That did not work',
      message,
      autoClose: false,
      closeButtonProps: { 'aria-label': 'Close' },
    });
}

export function showDone(message: React.ReactNode): void {
  notifications.show({ color: 'teal', message, autoClose: 6000, closeButtonProps: { 'aria-label': 'Close' } });
}

/** Starts work from an event handler, and shows the error if it fails. */
export function attempt(work: () => Promise<unknown>): void {
  work().catch(showError);
}

/** For an answer that can never change, and so is not asked for again. */
export const FIXED = { meta: { isFixed: true } };
/** Keeps the last answer on screen while the next one loads. */
export const STEADY = { placeholderData: keepPreviousData };

export const queryClient = new QueryClient({
  mutationCache: new MutationCache({ onError: showError }),
  defaultOptions: {
    // The core is on this machine, so being offline stops nothing.
    queries: { staleTime: Infinity, gcTime: 20_000, retry: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

export const api = createTRPCOptionsProxy<AppRouter>({ client: commands, queryClient });

export const useCoreStatus = create<{ jobs: Outputs['app']['watch']['jobs']; isConnected: boolean }>(() => ({
  jobs: [],
  isConnected: true,
}));

export function refresh(): Promise<void> {
  return queryClient.invalidateQueries({ predicate: ({ meta }) => !meta?.isFixed });
}

/** Follows the core for as long as the window is open, and asks again for what is on screen whenever the data changes. */
export async function watchCore(): Promise<never> {
  for (let seen = { revision: -1, jobs: '' }; ;) {
    try {
      const { revision, jobsKey, jobs } = await commands.app.watch.query(seen);
      useCoreStatus.setState({ jobs, isConnected: true });
      // Waiting here lets a slow answer arrive, instead of being overtaken again and again during a batch.
      if (revision !== seen.revision) await Promise.race([refresh(), pause(RETRY_MS)]);
      seen = { revision, jobs: jobsKey };
    } catch {
      useCoreStatus.setState({ isConnected: false });
      await pause(RETRY_MS);
    }
  }
}

function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

export function useAppState(): Outputs['app']['state'] | undefined {
  return useQuery(api.app.state.queryOptions()).data;
}
