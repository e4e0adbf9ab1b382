// The entry of a background process, and of each of its threads.
import { Socket } from 'node:net';
import { isMainThread } from 'node:worker_threads';
import { explain } from '../formats/file-errors';
import { receiveMessages, sendMessage, type Progress, type TaskRequest } from '../formats/task-messages';
import { loadTask, type TaskName } from './tasks';

const PROGRESS_EVERY_MS = 100;

function serveTasks(): void {
  const channel = new Socket({ fd: 3, readable: true, writable: true });
  // With the main process gone there is nobody to store a result.
  for (const event of ['end', 'error']) channel.on(event, () => process.kill(process.pid, 'SIGKILL'));
  let lastProgressMs = 0;
  const report = (progress: Progress): void => {
    if (Date.now() - lastProgressMs < PROGRESS_EVERY_MS) return;
    lastProgressMs = Date.now();
    sendMessage(channel, { progress });
  };
  receiveMessages(channel, (message) => {
    const { task, input } = message as TaskRequest;
    loadTask(task as TaskName)
      .then((run) => run(input as never, report))
      .then((output) => sendMessage(channel, { output }))
      .catch((error: unknown) => sendMessage(channel, { failure: explain(error) }));
  });
}

if (isMainThread) serveTasks();
else void import('./threads').then(({ serveThread }) => serveThread());
