import { Queue, type QueueOptions } from 'bullmq';

/**
 * Unheard, BullMQ prints each failed reconnection to the console, outside the log. Whoever uses the
 * queue meanwhile gets the error.
 */
export class QuietQueue extends Queue {
  constructor(name: string, options: QueueOptions) {
    super(name, options);
    this.on('error', () => undefined);
  }
}
