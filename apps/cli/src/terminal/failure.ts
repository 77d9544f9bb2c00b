import { getSystemErrorMap } from 'node:util';
import { ApiError } from '#client/api-error.js';
import { JobError } from '#client/wait-for-job.js';
import { InputError } from '#engine/table/input-error.js';
import { SetupError } from '#platform/settings/setup-error.js';
import { Interrupted } from './interruption.js';
import { note } from './text.js';

/** Tells the user what went wrong, and returns the exit code. */
export function reportFailure(error: unknown): number {
  const failure = error as NodeJS.ErrnoException;
  const interrupted = [failure, failure.cause].find((reason) => reason instanceof Interrupted);
  if (interrupted) return interrupted.exitCode;
  // Whoever reads the output has seen enough, as `head` does.
  if (failure.code === 'EPIPE') return 0;
  const cause = describe(failure);
  if (cause === undefined) console.error(error);
  else note(`error: ${cause}`);
  return 1;
}

function describe(error: NodeJS.ErrnoException): string | undefined {
  if (error instanceof ApiError) {
    return error.status === 401 ? `${error.message} This command takes it from COPPICE_KEY.` : error.message;
  }
  if ([InputError, SetupError, JobError].some((kind) => error instanceof kind)) return error.message;
  if (error.errno) return `${error.path ?? error.syscall}: ${getSystemErrorMap().get(error.errno)?.[1]}`;
  // fetch wraps the network's own error.
  if (error instanceof TypeError && error.cause instanceof Error) {
    const { message, code } = error.cause as NodeJS.ErrnoException;
    return `The service cannot be reached (${message || code}). Check --url, and that it is running.`;
  }
  return undefined;
}
