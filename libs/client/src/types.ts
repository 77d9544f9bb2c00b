// Names for the generated types that programs use most.
import type { components, paths } from './generated/schema.js';

type Json<Message> = Message extends { content: { 'application/json': infer Body } } ? Body : never;
type Query<Operation extends { parameters: { query?: unknown } }> = NonNullable<
  Operation['parameters']['query']
>;

export type Problem = components['schemas']['Problem'];
export type Finding = components['schemas']['Finding'];

export type Dataset = Json<paths['/v1/datasets/{id}']['get']['responses'][200]>;
export type UploadOptions = Query<paths['/v1/datasets']['post']>;

export type JobRequest = Json<paths['/v1/jobs']['post']['requestBody']>;
export type Job = Json<paths['/v1/jobs/{id}']['get']['responses'][200]>;
export type Trial = Json<paths['/v1/jobs/{id}/trials']['get']['responses'][200]>['items'][number];
/** A job that has succeeded, and so has a model. */
export type FinishedJob = Job & { best: NonNullable<Job['best']> & { modelId: string } };

export type Importance = Json<paths['/v1/models/{id}/importance']['get']['responses'][200]>;
export type Model = Json<paths['/v1/models/{id}']['get']['responses'][200]>;
export type FileOptions = Query<paths['/v1/models/{id}/predict']['post']>;
export type DownloadOptions = Query<paths['/v1/models/{id}/download']['get']>;
export type PredictRequest = Json<paths['/v1/models/{id}/predict']['post']['requestBody']>;
export type PredictReply = Json<paths['/v1/models/{id}/predict']['post']['responses'][200]>;
