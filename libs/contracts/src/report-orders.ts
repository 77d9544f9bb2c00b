import { createHash } from 'node:crypto';

/** Made from the fold models, all in one refit, unless they are measured on another dataset. */
export const FOLD_REPORTS = ['importance', 'evaluation', 'curves', 'interval'] as const;
export type FoldReport = (typeof FOLD_REPORTS)[number];

/** Which report of a model is wanted. Plain JSON. */
export type ReportOrder = { readonly datasetId?: string } & (
  | { readonly kind: FoldReport | 'pruning-path' }
  | { readonly kind: 'contributions'; readonly class?: string }
  | {
      readonly kind: 'partial-dependence';
      readonly columns: readonly string[];
      /** The first column's grid: numbers, or codes of categories. */
      readonly at?: readonly number[];
      readonly individual?: number;
      readonly class?: string;
    }
  | { readonly kind: 'splits'; readonly tree: number; readonly node: number; readonly feature?: string }
);

export interface ReportMessage {
  readonly modelId: string;
  /** A ReportOrder as text, since a queue on Postgres cannot hold every string that a name may be. */
  readonly order: string;
}

export function reportKey({ kind, ...options }: ReportOrder): string {
  const text = JSON.stringify(options);
  return text === '{}' ? kind : `${kind}-${createHash('sha256').update(text).digest('hex').slice(0, 32)}`;
}

export function isFromFolds({ kind, datasetId }: ReportOrder): boolean {
  return datasetId === undefined && (FOLD_REPORTS as readonly string[]).includes(kind);
}
