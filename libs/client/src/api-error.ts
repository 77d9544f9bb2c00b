import type { Problem } from './types.js';

/** The service refused a request. The message names the cause and the way out. */
export class ApiError extends Error {
  override readonly name: string = 'ApiError';

  /** @param problem Absent when something else answered, such as a proxy. */
  constructor(
    readonly status: number,
    readonly problem?: Problem,
  ) {
    super(problem?.detail ?? `The server answered with status ${status}, and not as Coppice does.`);
  }
}

export async function toApiError(response: Response): Promise<ApiError> {
  const isProblem = response.headers.get('content-type')?.startsWith('application/problem+json');
  return new ApiError(response.status, isProblem ? ((await response.json()) as Problem) : undefined);
}
