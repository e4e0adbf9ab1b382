import './without-eval';
import '@mantine/core/styles.css';
import '@mantine/notifications/styles.css';
import './styles.css';
import { MantineProvider } from '@mantine/core';
import { Notifications } from '@mantine/notifications';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { queryClient, watchCore } from './shared/api';
import { FilePicker } from './shared/FilePicker';
import { followNativeMenu } from './shell/project-actions';
import { App } from './shell/App';
import { contrastVariables, theme } from './shell/theme';

followNativeMenu();
void watchCore();
createRoot(document.getElementById('root') as HTMLElement).render(
  <MantineProvider theme={theme} defaultColorScheme="dark" cssVariablesResolver={contrastVariables}>
    <QueryClientProvider client={queryClient}>
      <Notifications position="bottom-right" mb={28} limit={3} />
      <App />
      <FilePicker />
    </QueryClientProvider>
  </MantineProvider>,
);
