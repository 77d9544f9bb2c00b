import type { Plan } from '#engine/tune/request/plan.js';

/** A job's row holds its request apart from the rest of its plan, where SQL can read it. */
export function planOf(row: { readonly request: unknown; readonly plan: unknown }): Plan {
  return { ...(row.plan as Omit<Plan, 'request'>), request: row.request as Plan['request'] };
}
