/** Told of each step that changes the job, with its status; with `deleted` when it is gone. */
export const jobTopic = (jobId: string): string => `job:${jobId}`;

/** Told when tasks that may be running are no longer wanted. */
export const TASKS_DROPPED_TOPIC = 'tasks-dropped';
