/** Workers have no port, so they send their timings to the API processes, which publish them. */
export const TASK_TIMES_TOPIC = 'task-times';

export type TaskTime = [queue: string, outcome: 'completed' | 'failed', milliseconds: number];
