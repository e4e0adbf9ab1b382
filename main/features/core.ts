import { EventEmitter } from 'node:events';
import { Jobs, type JobStatus } from '../jobs/jobs';
import { Pool, type Runtime } from '../jobs/pool';
import type { Project } from '../store/project';
import { Preferences } from './app/preferences';

type HostKind = 'electron' | 'browser' | 'cli';

/** What the commands share: the open project, the background processes and the user's preferences. */
export class Core {
  readonly preferences = new Preferences();
  readonly events = new EventEmitter<{ change: []; job: [JobStatus] }>().setMaxListeners(0);
  readonly jobs: Jobs;
  /** Processes of their own, so that tiles and suggestions never queue behind a batch. */
  readonly viewer: Pool;
  readonly learner: Pool;
  /** Counts changes to the data, for the window to know when to ask again. */
  revision = 0;
  project: Project | null = null;

  constructor(
    readonly host: HostKind,
    runtime: Runtime,
    readonly pool = new Pool(runtime),
  ) {
    this.viewer = new Pool(runtime, 1);
    this.learner = new Pool(runtime, 1);
    this.jobs = new Jobs(pool, (status) => this.events.emit('job', status));
  }

  changed(): void {
    this.revision++;
    this.events.emit('change');
  }

  /** Closes the open project, cancelling its jobs, and takes on another. */
  setProject(project: Project | null): void {
    if (this.project) {
      this.jobs.cancelAll();
      this.viewer.stop();
      this.learner.stop();
      this.project.close();
    }
    this.project = project;
    if (project) {
      project.person = this.preferences.values.person;
      project.onChange = () => this.changed();
    }
    this.changed();
  }

  close(): void {
    this.setProject(null);
    for (const pool of [this.pool, this.viewer, this.learner]) pool.close();
  }
}
