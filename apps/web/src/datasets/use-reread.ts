import type { UploadOptions } from '#client/types.js';
import type { Dataset } from '#contracts/datasets.js';
import type { UseMutationResult } from '@tanstack/preact-query';
import { rereadDataset } from '../api/datasets.js';
import { useOpening } from '../ui/use-opening.js';

/** Reads a table's file again with other options, and goes to the result with the same target chosen. */
export function useReread({ id }: Dataset): UseMutationResult<void, Error, UploadOptions> {
  return useOpening(async (options) => `/tables/${(await rereadDataset(id, options)).id}${location.search}`);
}
