import type { Job } from './jobs.js';
import type { Trial } from './trials.js';

/** The server-sent events of a job, by name. `trial` comes once for each trial that ends. */
export interface JobEvents {
  progress: Pick<Job, 'status' | 'progress' | 'best' | 'findings'>;
  trial: Trial;
  end: Job;
}
