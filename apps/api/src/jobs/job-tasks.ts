import type { Plan } from '#engine/tune/request/plan.js';
import { threadBlobs } from '#platform/threads/thread-context.js';
import { type Planning, planRequest } from './plan-request.js';

export function plan(planning: Planning): Promise<Plan> {
  return planRequest(threadBlobs, planning);
}
