// The entry point `coppice/client`.
export { ApiError } from './api-error.js';
export type { Api, ClientOptions } from './api.js';
export { Client, type ScoredFile } from './client.js';
export type { components, paths } from './generated/schema.js';
export type * from './types.js';
export { JobError, type WaitOptions } from './wait-for-job.js';
