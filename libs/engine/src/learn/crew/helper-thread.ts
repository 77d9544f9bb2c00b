import { parentPort, type MessagePort } from 'node:worker_threads';
import { growTrees } from '../forest/tree-supply.js';
import type { Helper } from './crew.js';
import { runKernels } from './kernel-crew.js';
import { Mailbox } from './mailbox.js';

const JOBS = { growTrees, runKernels };

export type HelperJob = keyof typeof JOBS;
export type HelperInput<Job extends HelperJob> = Parameters<(typeof JOBS)[Job]>[0];

interface Briefing {
  readonly job: HelperJob;
  readonly input: never;
  readonly buffer: SharedArrayBuffer;
  readonly port: MessagePort;
}

parentPort!.on('message', ({ job, input, buffer, port }: Briefing) => {
  const self: Helper = { mailbox: new Mailbox(buffer), port };
  JOBS[job](input, self);
  port.close();
});
